"""A game as a file for other people and programs."""
