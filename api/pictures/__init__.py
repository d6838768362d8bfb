"""Drawing results on pictures, for people to check by eye."""
