"""Frames to observations. Keeps no score, and knows nothing of what our own drawings look like."""
