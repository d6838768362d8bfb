"""Tile sets: teaching one from photos, correcting it, and keeping it as a file."""
