"""The running referee: one queue, the games that plug into it, and the journal."""
