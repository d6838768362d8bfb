"""The second stage: what each tile shows. `reader.TileReader` is the way in."""
