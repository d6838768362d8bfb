"""What an audience gets beside the game itself: the look, the series, the standings and OBS's text files."""
