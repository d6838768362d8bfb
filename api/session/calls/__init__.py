"""What the referee announces of a game, and in which words."""
