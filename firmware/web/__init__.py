"""The page and its socket. It shows what the box hands it, and has no game logic of its own."""
