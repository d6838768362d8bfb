"""What is agreed before the first tile is laid."""

from dataclasses import dataclass

from referee.players import Player, check_players
from referee.refusal import Refusal

HAND = 5
"""Tiles that each player holds."""
TILES_A_TURN = 2
DECK = 96
MOST_TILES = 2000
"""Twenty boxes shuffled together."""
SPECIES_EACH = 2
"""In the advanced variant."""


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    """In turn order. Facts name a player by their index here."""
    deck: int = DECK
    dead_ends_allowed: bool = False
    """The house rule that lets a worm meet a blank edge."""
    picked: tuple[str, ...] = ()
    """For the advanced variant: the first player's two species. The others are the second player's."""

    def __post_init__(self) -> None:
        check_players(self.players)
        fewest = HAND * len(self.players) + 1
        if not fewest <= self.deck <= MOST_TILES:
            text = f"the deck must have from {fewest} to {MOST_TILES} tiles, not {self.deck}"
            raise Refusal("deck_size", text, fewest=fewest, most=MOST_TILES)
        if self.picked and len(self.players) != 2:
            raise Refusal("advanced_players", "the advanced variant is for two players")
        if self.picked and not len(self.picked) == len({name.casefold() for name in self.picked}) == SPECIES_EACH:
            raise Refusal("advanced_species", "in the advanced variant the younger player picks two different species")

    def scorer(self, species: str, laid_by: int) -> int:
        """Who gets the points for a worm."""
        if not self.picked:
            return laid_by
        return 0 if species.casefold() in {name.casefold() for name in self.picked} else 1
