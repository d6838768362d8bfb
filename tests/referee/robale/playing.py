"""A game that tests can play in few words."""

from referee.players import Player
from referee.robale.facts import Laid, Lifted, Sighting, TurnEnded
from referee.robale.game import Game
from referee.robale.questions import questions
from referee.robale.setup import Setup
from referee.robale.tiles import Cell, Tile

ALA, BO, CY = range(3)


class Playing(Game):
    """One fact a second, beginning with the starting tile on row 0, column 0."""

    def __init__(self, start="-", *, players=2, **rules):
        super().__init__(Setup(tuple(map(Player, ["Ala", "Bo", "Cy", "Di"][:players])), **rules))
        self.lay(0, 0, start)

    def say(self, fact):
        rulings = self.write(self.ledger.last_t + 1, fact)
        return rulings[0] if rulings else None

    def lay(self, row, column, notation="-", player=None, **more):
        tile = Tile.parse(notation)
        return self.say(Laid(Cell(row, column), tile, player, Sighting(tile, ()), **more))

    def lift(self, row, column, **more):
        return self.say(Lifted(Cell(row, column), **more))

    def end_turn(self, player=None):
        return self.say(TurnEnded(player))

    def answer(self, choice_id):
        for fact in next(each for each in questions(self.judge)[0].choices if each.id == choice_id).comes_to:
            self.say(fact)

    @property
    def asked(self):
        return [question.doubt for question in questions(self.judge)]

    @property
    def fouls(self):
        return [foul.violations[0].kind if foul.violations else foul.breach for foul in self.judge.table.fouls()]

    @property
    def scores(self):
        return self.judge.scores()

    @property
    def to_play(self):
        return self.judge.turns.current.player
