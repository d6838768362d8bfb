"""Setting up an Attackboll field: proposing its baskets, checking them, and keeping them."""
