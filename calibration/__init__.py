"""Making, checking and saving what is particular to one table: camera, play area, tile set, baskets."""
