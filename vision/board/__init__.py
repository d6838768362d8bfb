"""Following a board of tiles, in a `video` or in `photos`. It says what lies where, and never sees the game.

Each picture is laid on the known tiles by `registration`, each cell's `belief` is updated, and every tile's history
and best picture are kept in `tracks`.
"""
