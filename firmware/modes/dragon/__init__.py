"""Dragon at the box."""
