import pytest

from referee.ledger import Amend, Entry, Ledger, Redo, Undo
from referee.refusal import Refusal

EVERYTHING = range(100)


def ledger_of(*written):
    return Ledger(Entry(number, 0.0, fact) for number, fact in enumerate(written, start=1))


def facts(ledger):
    return [entry.fact for entry in ledger.in_force()]


def test_an_amendment_keeps_its_targets_place_and_can_be_undone():
    assert facts(ledger_of("a", "b", Amend(1, "x"), Amend(1, "y"))) == ["y", "b"]
    assert facts(ledger_of("a", "b", Amend(1, "x"), Amend(1, "y"), Undo(4))) == ["x", "b"]


def test_undo_walks_back_and_redo_forward_until_something_new_happens():
    assert ledger_of("a", "b", Amend(1, "x")).next_to_undo(EVERYTHING) == 3
    assert ledger_of("a", "b", Undo(2)).next_to_undo(EVERYTHING) == 1
    assert ledger_of("a", "b", Undo(2), Undo(1)).redoable() == [1, 2]
    assert ledger_of("a", "b", Undo(2), Undo(1), Redo(1)).redoable() == [2]
    assert ledger_of("a", "b", Undo(2), "c").redoable() == []


def test_undo_passes_over_what_nobody_was_shown():
    assert ledger_of("a", "hidden").next_to_undo({1}) == 1
    assert ledger_of("hidden").next_to_undo(set()) is None


@pytest.mark.parametrize("corrections", [[Undo(7)], [Redo(1)], [Undo(1), Undo(1)], [Undo(1), Amend(1, "x")]])
def test_a_correction_that_corrects_nothing_is_refused(corrections):
    with pytest.raises(Refusal):
        ledger_of("a", *corrections)


def test_picking_an_entry_out_is_a_step_that_undo_takes_back_and_redo_repeats():
    struck = ["a", "b", Undo(1, picked=True)]
    assert (facts(ledger_of(*struck)), ledger_of(*struck).next_to_undo(EVERYTHING)) == (["b"], 3)
    assert (facts(ledger_of(*struck, Undo(3))), ledger_of(*struck, Undo(3)).next_to_undo(EVERYTHING)) == (["a", "b"], 2)
    assert facts(ledger_of(*struck, Undo(3), Redo(3))) == ["b"]
    assert facts(ledger_of(*struck, Redo(1, picked=True), Undo(4))) == ["b"]


def test_what_the_camera_writes_leaves_redo_alone_and_what_was_redone_is_the_next_to_undo():
    ledger = ledger_of("a", Undo(1))
    ledger.write(Entry(3, 0.0, "seen"), by_camera=True)
    assert ledger.redoable() == [1]
    ledger.write(Entry(4, 0.0, Redo(1)))
    assert ledger.next_to_undo(EVERYTHING) == 1
