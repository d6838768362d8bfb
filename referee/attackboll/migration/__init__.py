"""Only for the journals of earlier releases, which stored what was seen of a round and not its count."""
