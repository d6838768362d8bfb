"""How far each kind of evidence about a round is believed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """`python -m training.balls.rounds` fits these on simulated rounds. All lie between 0 and 1."""

    tip_error: float = 0.0027
    """Added to each fate that a tip may have had, since the tip net is surer than it should be."""
    tip_scale: float = 0.96
    """Multiplies the logarithms of their probabilities."""
    timing_s: float = 0.058
    """How much further off a tip's time may be than it says."""
    unseen_a_second: float = 0.023
    unseen_down_a_hole: float = 0.0019
    """Balls a second that get into a covered basket with no tip seen: if they stay in sight, and if not."""
    unseen_at_a_change: float = 0.05
    """The odds of one more, when a basket is found changed. The fit gives 0.03, but new rooms hide more tips."""
    late: float = 0.37
    """What is left of those after the buzzer, when most players stop."""
    misread: float = 0.0028
    """The probability that a view is wrong by one more ball than it allows for, or that balls have left."""
    same_error: float = 0.89
    """The share of a view's weight that the next takes over, since both are apt to be wrong alike."""
    reread: float = 0.6
    """The same, if the next shows nothing new."""
    other_gain: float = 0.52
    """The odds that a basket gained a ball more or fewer than its views did."""
    stirred: float = 0.11
    rolled: float = 0.5
    """The probabilities that old balls were pushed and look new: if they are of a kind that lies, and that rolls."""
    buried: float = 0.22
    """The odds that a new ball does not show."""
    phantom: float = 0.17
    """The odds that a glimpse, a look for what is new, or a look down a hole shows a ball that cannot be there."""
    unnoticed: float = 0.011
    unnoticed_in_doubt: float = 0.57
    """The probability that a new ball leaves no trace in a plain view, and in one that may well hide a ball."""
    doubtful: float = 0.18
    """Half-way between those, a view is this likely to be wrong."""


FITTED = Weights()
