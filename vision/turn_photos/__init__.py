"""Following a game of Robale from one hand-held photo a turn. `pipeline.PhotoPipeline` is the way in."""
