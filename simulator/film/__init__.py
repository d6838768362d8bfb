"""Filmed games of Robale, for the demo, tests and benchmarks.

A `script` says what happens when, `playing` writes one for a whole game, and a `camera` turns it into frames.
"""
