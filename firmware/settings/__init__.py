"""The box's settings and the games', as one whole."""
