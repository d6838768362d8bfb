"""The model of one box: its pieces, which of them look alike, and what they are. `model.Box` is the way in."""
