"""The source in use, and the way of its frames to the game, the pages and a recording."""
