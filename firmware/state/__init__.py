"""What the box keeps in its state directory."""
