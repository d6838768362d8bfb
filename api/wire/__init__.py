"""The JSON shapes that the command line prints and the HTTP API serves."""
