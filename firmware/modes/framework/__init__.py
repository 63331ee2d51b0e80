"""What a game is made of, and what the games have in common."""
