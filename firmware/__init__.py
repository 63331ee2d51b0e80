"""Everything that makes a box of the rules in `game`. Private: see docs/api.md."""
