"""What is kept in the data folder: the journal, the settings and the tile sets."""
