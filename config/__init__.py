"""The default settings, phrases, decks and system files that ship with the box."""
