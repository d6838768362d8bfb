"""What an audience gets from a game: the calls, the stakes, the series and the look."""
