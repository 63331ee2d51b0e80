"""The sounds and speech that ship with the box, and the scripts that make them."""
