"""What earlier releases stored, as today's box takes it. Nothing here writes a file."""
