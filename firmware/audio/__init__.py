"""The speaker: effects, ambience and speech."""
