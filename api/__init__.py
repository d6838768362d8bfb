"""The running program: command line, HTTP API, pages and the game session."""
