"""From bouncing edges to presses and gestures."""
