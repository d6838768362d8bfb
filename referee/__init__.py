"""A package a game: its rules, facts and judge. Pure Python: no pixels, files or clock."""
