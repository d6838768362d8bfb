"""Following a board of tiles through a game. `pipeline` is the way in: frames go in, and facts are written.

The `follower` keeps a `board_map`, which `registration` holds on the picture. `weighing` looks at each cell that may
have changed and updates its `belief`. The tiles' best pictures stay in `memory`, and are read again together.
"""
