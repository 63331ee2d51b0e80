"""The pages: the virtual table, the shared screen, phones and the host."""
