"""The HTTP and WebSocket API, and the pages that are built on it."""
