"""A match of Gladiatorerna: facts in, standings out.

`Match.start(Setup(players, EVENTS))` begins one, and `match.after(fact)` gives the match as it then stands.
"""
