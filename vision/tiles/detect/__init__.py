"""The first stage: where tiles lie in a picture. `grids.detect` is the way in."""
