"""Training the tile finder and the tile reader."""
