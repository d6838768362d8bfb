"""Measuring speed and memory. Not installed."""
