"""Players made of code, who press the same bouncy buttons as anyone."""
