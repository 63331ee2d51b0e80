"""From scenes to frames, and from frames to the strip and the lamps."""
