"""Drawn Attackboll: balls, heaps, fields and filmed rounds, for the demo, the tests and training."""
