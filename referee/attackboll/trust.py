"""How far each kind of evidence about a round is believed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Trust:
    """`python -m training.balls.rounds` fits these on simulated rounds. All lie between 0 and 1."""

    landed: float = 0.95
    vanished: float = 0.97
    slipped: float = 0.72
    covered: float = 0.61
    """The chances that a ball whose way ended so is in a basket that was empty."""
    no_stir: float = 0.91
    """Each ball that lies there multiplies their odds by this: one that is pushed passes for one that arrives."""
    unseen_a_second: float = 0.25
    """Balls that get into a covered basket without being seen on their way."""
    unseen_at_a_change: float = 0.14
    """The odds of one more, when a basket is found changed."""
    late: float = 0.37
    """What is left of both after the buzzer, when most players stop."""
    misread: float = 0.003
    """The chance that a view is wrong by one more ball than its own chances allow, or that a ball has left."""
    same_error: float = 0.89
    """The share of a view's weight that the next takes over, since both are apt to be wrong alike."""
    reread: float = 0.61
    """The same, if the next shows nothing new."""
    other_gain: float = 0.54
    """The odds that a basket gained a ball more or fewer than its views did."""
    rolling: float = 0.41
    """The chance that a round's balls are of a kind that rolls."""
    stirred: float = 0.13
    rolled: float = 0.49
    """The chances that old balls were pushed and look new: if they are not of that kind, and if they are."""
    buried: float = 0.2
    """The odds that a new ball does not show."""
    phantom: float = 0.09
    """The odds that a glimpse, or a look for what is new, shows a ball that cannot be there."""
    unnoticed: float = 0.01
    unnoticed_in_doubt: float = 0.5
    """The chance that a new ball leaves no trace in a plain view, and in one that may well hide a ball."""
    doubtful: float = 0.2
    """Half-way between those, a view is this likely to be wrong."""


FITTED = Trust()
