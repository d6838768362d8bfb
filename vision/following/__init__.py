"""Following a board of tiles through a game: frames in, observations out. It keeps no score.

The `follower` asks the watcher where to look, sends the `inspector` to those cells, and keeps what it finds in a
`chart`. When the picture no longer fits the chart, it scans everything and finds the board again by `registering`.
"""
