from referee.gladiatorerna.event import HouseRules
from referee.gladiatorerna.facts import Setup
from referee.gladiatorerna.match import judge
from referee.ledger import Entry, Ledger
from referee.players import Player

NAMES = ("Ala", "Bo", "Cy", "Di")


class Scorer:
    """Keeps a match in a ledger, as the running program does."""

    def __init__(self, players, events=Setup.events, **house_rules):
        self.setup = Setup(tuple(map(Player, NAMES[:players])), tuple(events), HouseRules(**house_rules))
        self.ledger = Ledger()
        self.match = judge(self.setup, [])

    def write(self, fact):
        self.ledger.write(Entry(self.ledger.last_id + 1, 0.0, fact))
        self.match = judge(self.setup, self.ledger.in_force())
        return self.match

    def enter(self, **answers):
        return self.write(self.match.entering(self.match.current.number, answers))

    def amend(self, step_id, **answers):
        return self.write(self.match.amending(step_id, answers))
