"""A match of Gladiatorerna: `judge(setup, entries)` gives the match as it stands after the facts in force."""
