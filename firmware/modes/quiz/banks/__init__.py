"""Banks of questions: the one that ships with the box, and those that hosts already have."""
