"""Drawing decks, tables, hands and balls: for the demo, the printable deck, tests and training."""
