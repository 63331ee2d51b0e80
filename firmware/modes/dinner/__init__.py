"""Dinner at the box. Until a verdict, nothing here makes a sound or changes a light."""
