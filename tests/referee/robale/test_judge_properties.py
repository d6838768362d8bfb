from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.ledger import Amend, Redo, Undo
from referee.robale import facts
from referee.robale.game import judged
from referee.robale.questions import questions
from referee.robale.tiles import Cell
from tests.referee.robale import obvious
from tests.referee.robale.playing import Playing


@settings(max_examples=25)
@given(obvious.RANDOMS, st.integers(2, 4), st.integers(0, 6))
def test_whole_games_end_as_with_real_hands_and_a_real_stack(rng, players, stack):
    deck, tiles = 5 * players + 1 + stack, {Cell(0, 0): obvious.random_tile(rng)}
    game = Playing(str(tiles[0, 0]), players=players, deck=deck)
    turns, after_each = [list(tiles.items())], []
    while not game.judge.is_over:
        player, turn = (len(turns) - 1) % players, []
        for _ in range(rng.choice([0, 1, 1, 2, 2])):
            cell, tile = obvious.legal_move(rng, tiles)
            if rng.random() < 0.3:  # Some other tile is tried first, legal or not, and taken back.
                game.lay(*cell, str(obvious.random_tile(rng)), player), game.lift(*cell)
            assert game.lay(*cell, str(tile), player).verdict == "accepted"
            tiles[cell] = tile
            turn.append((cell, tile))
        game.end_turn(player)
        turns.append(turn)
        judge = game.judge
        after_each.append([judge.scores(), judge.turns.current.stack, judge.turns.in_last_round, judge.is_over])
    assert after_each == [list(standing.values()) for standing in obvious.play(players, deck, turns)]
    assert game.fouls == game.asked == []


def anything(rng, game):
    """Any fact or correction at all, sensible or not."""
    cell, player = Cell(rng.randint(0, 2), rng.randint(0, 2)), rng.choice([None, 0, 1])
    tile = obvious.fitting_tile(rng, dict(game.judge.table.board), cell)
    laid = facts.Laid(cell, tile, player, unsure=rng.random() < 0.2, found=rng.random() < 0.05)
    past, undone = rng.choice(game.ledger.in_force() or [None]), rng.choice(game.ledger.undone() or [None])
    rare = [facts.LastRoundCalled(rng.random() < 0.5), facts.GameEnded(), facts.Adjusted(0, 3, "why not")]
    options = [laid] * 5 + [facts.Lifted(cell, allowed=rng.choice([None, True]))] * 3 + [facts.TurnEnded(player)]
    options += [rng.choice(rare)] * (rng.random() < 0.3) + ([Redo(undone.id)] if undone else [])
    if past:
        options += [Undo(past.id), replace(laid, before=past.id)]
    if past and isinstance(past.fact, facts.Laid):
        options += [Amend(past.id, replace(past.fact, allowed=rng.random() < 0.7, player=player))]
    return rng.choice(options)


@pytest.mark.slow
@given(obvious.RANDOMS)
def test_whatever_happens_the_record_holds_together_and_a_restart_gives_the_same(rng):
    game = Playing(deck=14)
    for _ in range(40):
        game.say(anything(rng, game))
        judge = game.judge
        assert sum(ruling.points for ruling in judge.rulings) == sum(game.scores)
        assert judge.table.accepted.keys() == judge.table.board.keys() >= judge.table.missing.keys()
        assert Counter(judge.table.worms) == Counter(judge.table.board.worms())
        assert all(question.choices for question in questions(judge))
    assert judged(game.setup, game.ledger.in_force()).rulings == game.judge.rulings
