"""A slow judge of Robale that is plainly right, and shares no logic with the real one."""

from itertools import combinations
from random import Random

from hypothesis import strategies as st

from referee.robale.tiles import Cell, Fragment, Kind, Side, Tile

RANDOMS = st.integers(0, 2**32).map(Random)
TOWARDS = {(-1, 0): (Side.N, Side.S), (1, 0): (Side.S, Side.N), (0, 1): (Side.E, Side.W), (0, -1): (Side.W, Side.E)}


def facing(a, b):
    return TOWARDS.get((b.row - a.row, b.column - a.column))


def species_at(tile, side):
    return next((fragment.species for fragment in tile.fragments if side in fragment.sides), None)


def merged(things, belong_together):
    groups = [{thing} for thing in things]
    for a, b in combinations(things, 2):
        if belong_together(a, b):
            both = [group for group in groups if a in group or b in group]
            groups = [group for group in groups if group not in both] + [set().union(*both)]
    return groups


def strands(tiles):
    def joined(a, b):
        sides = facing(a[0], b[0])
        return sides and a[1].species == b[1].species and sides[0] in a[1].sides and sides[1] in b[1].sides

    return merged([(cell, fragment) for cell, tile in tiles.items() for fragment in tile.fragments], joined)


def ends(strand):
    return sorted(fragment.kind for _, fragment in strand if fragment.kind != "body")


def worms(tiles):
    return {frozenset(strand) for strand in strands(tiles) if ends(strand) == ["head", "tail"]}


def faults(tiles):
    """Each as its kind and its cells. Tiles lying apart are left to the caller."""
    found = []
    for a, b in combinations(tiles, 2):
        if sides := facing(a, b):
            meeting = {species_at(tiles[a], sides[0]), species_at(tiles[b], sides[1])}
            if len(meeting) == 2:
                found.append(("dead_end" if None in meeting else "colour_mismatch", sorted([a, b])))
    for strand in strands(tiles):
        if ends(strand) in (["head", "head"], ["tail", "tail"]):
            found.append((f"two_{ends(strand)[0]}s", sorted(cell for cell, _ in strand)))
    return sorted(found)


def fouls_of(tiles, cell, tile):
    """The kinds of violation that laying this tile commits."""
    kinds = {kind for kind, cells in faults(tiles | {cell: tile}) if cell in cells}
    return kinds if any(facing(cell, other) for other in tiles) else kinds | {"not_touching"}


def play(players, deck, turns):
    """Follow a game with real hands and a real stack. Gives how things stand after each turn."""
    stack, hands, scores = deck - 5 * players - 1, [5] * players, [0] * players
    tiles, turns_left = dict(turns[0]), None
    for number, turn in enumerate(turns[1:]):
        player = number % players
        for cell, tile in turn:
            before = worms(tiles)
            tiles[cell] = tile
            scores[player] += sum(map(len, worms(tiles) - before))
            hands[player] -= 1
        while hands[player] < 5 and stack:
            hands[player], stack = hands[player] + 1, stack - 1
        if turns_left is not None:
            turns_left -= 1
        elif hands[player] < 5:
            turns_left = players
        yield {"scores": list(scores), "stack": stack, "last_round": turns_left is not None, "over": turns_left == 0}


def random_tile(rng, species=("red", "blue")):
    free, fragments = rng.sample(list(Side), rng.randint(0, 4)), []
    while free:
        kind = rng.choice(list(Kind) if len(free) > 1 else [Kind.HEAD, Kind.TAIL])
        sides = (free.pop(), free.pop()) if kind is Kind.BODY else (free.pop(),)
        fragments.append(Fragment(rng.choice(species), kind, sides))
    return Tile(tuple(fragments))


def fitting_tile(rng, tiles, cell):
    """A random tile whose edges match its neighbours, so that long worms come about. It may still give two heads."""
    wanted = {side: rng.choice(["red", "red", "blue", None]) for side in Side}
    wanted |= {sides[0]: species_at(tiles[other], sides[1]) for other in tiles if (sides := facing(cell, other))}
    fragments = []
    for species in ("red", "blue"):
        free = [side for side in rng.sample(list(Side), 4) if wanted[side] == species]
        while free:
            kind = Kind.BODY if len(free) > 1 and rng.random() < 0.8 else rng.choice([Kind.HEAD, Kind.TAIL])
            fragments.append(Fragment(species, kind, (free.pop(), free.pop()) if kind is Kind.BODY else (free.pop(),)))
    return Tile(tuple(fragments))


def legal_move(rng, tiles):
    while True:
        cell = rng.choice(rng.choice(sorted(tiles)).neighbours())
        if cell not in tiles and not fouls_of(tiles, cell, tile := fitting_tile(rng, tiles, cell)):
            return cell, tile


@st.composite
def any_boards(draw):
    """Mostly fitting tiles on a small grid, with some that do not fit and some that lie apart."""
    rng, tiles = draw(RANDOMS), {}
    for cell in rng.sample([Cell(row, column) for row in range(4) for column in range(4)], rng.randint(1, 16)):
        tiles[cell] = random_tile(rng) if rng.random() < 0.15 else fitting_tile(rng, tiles, cell)
    return tiles
