"""The config: its keys, how a file is read, and which pins it claims."""
