"""Sorts fragments into species: a mixture over their coats, with seams and answers as links between them.

Several sortings are scored, with more species and with fewer. A fragment is as sure as they agree about it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vision.arrays import Array
from vision.tiles.box.colour_names import USUAL_SPECIES, paired
from vision.tiles.read.piece_net import Pieces, coat_terms
from vision.weights import softmax, weighed

MOST_SPECIES = 6
TOLD = 14.0
"""The log odds for a person's word on a species."""
_UNUSUAL = 8.0
"""The log odds against each species past the usual number."""
_OVERDUE, _MOST_OVERDUE = np.log(4 / 3) / 2, 4.0
"""The log odds that each fragment adds for all the usual species' being there. Those of one worm count as fewer."""
_STRAY = 0.002
"""The likelihood ratio that any species has for any coat: a crossing worm or a face can colour a fragment."""
_ROUNDS = 5


class Link(NamedTuple):
    first: int
    second: int
    log_odds: float
    """For their being of one species."""


@dataclass(frozen=True)
class Fragments:
    pieces: Pieces
    """One for each."""
    look_alikes: Array
    """Fragments × fragments: 1 for two of one group."""
    names: Sequence[str | None]
    """The species that a person has said each is of."""
    earlier: Sequence[str | None]
    """The species that each was last read as."""
    links: Sequence[Link]

    @property
    def shares(self) -> Array:
        """Look-alikes share one vote."""
        return np.asarray(1 / self.look_alikes.sum(axis=1))


@dataclass(frozen=True, eq=False)
class Sorting:
    memberships: Array
    """Fragments × species."""
    names: list[str | None]
    """For each species, what people call most of its fragments."""
    score: float


@dataclass(frozen=True, eq=False)
class SpeciesBelief:
    sortings: list[Sorting]
    """The best first."""
    weights: Array

    def memberships(self) -> Array:
        """Fragments × the best sorting's species. What a row lacks of 1 is a species that it does not have."""
        best = self.sortings[0]
        total = np.zeros(best.memberships.shape)
        for sorting, weight in zip(self.sortings, self.weights, strict=True):
            for own, theirs in paired(-sorting.memberships.T @ best.memberships, 0).items():
                total[:, theirs] += weight * sorting.memberships[:, own]
        return total

    def together(self) -> Array:
        """Fragments × fragments: the probability that the two are of one species."""
        return np.asarray(np.tensordot(self.weights, [_together(each) for each in self.sortings], axes=1))


def sort_species(fragments: Fragments) -> SpeciesBelief:
    found: dict[tuple[int, ...], Sorting] = {}
    for sorting in sorted((_refined(fragments, start) for start in _starts(fragments)), key=lambda each: -each.score):
        chosen = sorting.memberships.argmax(axis=1).tolist()
        found.setdefault(tuple(map(chosen.index, chosen)), sorting)
    sortings = list(found.values())
    return SpeciesBelief(sortings, softmax(np.array([each.score for each in sortings])))


def _together(sorting: Sorting) -> Array:
    """Two clusters that people call by one name are one species."""
    names = [name or number for number, name in enumerate(sorting.names)]
    same = np.array([[one == other for other in names] for one in names], float)
    return np.asarray(sorting.memberships @ same @ sorting.memberships.T)


def _starts(fragments: Fragments) -> Iterator[Array]:
    """Cuts of Ward's tree, each also without its smallest clusters; and the species as named, or as last read."""
    from scipy.cluster.hierarchy import fcluster, linkage

    coats = fragments.pieces.coats
    tree = linkage(coats, "ward") if len(coats) > 1 else None
    for count in range(1, min(len(coats), MOST_SPECIES + 1) + 1):
        cut = fcluster(tree, count, "maxclust") if count > 1 else np.ones(len(coats), int)
        clusters = (cut[:, None] == np.unique(cut)).astype(float)
        largest = clusters[:, np.argsort(-fragments.shares @ clusters, kind="stable")]
        for kept in {min(count, MOST_SPECIES), min(count, USUAL_SPECIES)}:
            yield largest[:, :kept]
    for called in (fragments.names, fragments.earlier):
        if len(names := sorted(set(filter(None, called)))) > 1:
            yield np.array([[own == name for name in names] for own in called], float)


def _refined(fragments: Fragments, memberships: Array) -> Sorting:
    """Expectation-maximisation, with a round of belief propagation along the links in each step."""
    ends = np.array([link[:2] for link in fragments.links], int).reshape(-1, 2)
    gains = np.expm1([link.log_odds for link in fragments.links])
    count, shares = memberships.shape[1], fragments.shares
    messages, cavities = np.zeros((2, len(ends), 2, count))
    named = np.flatnonzero([name is not None for name in fragments.names])
    for _ in range(_ROUNDS):
        ratios, alike = _likelihood_ratios(fragments, _steadied(memberships))
        names = _called(fragments, memberships)
        own = shares[:, None] * np.log(ratios)
        misnamed = np.array([[name != fragments.names[each] for name in names] for each in named.tolist()]).reshape(
            -1, count
        )
        own[named] -= TOLD * misnamed
        scores = own.copy()
        np.add.at(scores, ends, messages)
        cavities = softmax(scores[ends] - messages)
        messages = np.log1p(gains[:, None, None] * cavities[:, ::-1])
        np.add.at(own, ends, messages)
        memberships = softmax(own)
    agree = (cavities[:, 0] * cavities[:, 1]).sum(axis=1)
    score = shares @ np.log(ratios.sum(axis=1) / max(count, USUAL_SPECIES))
    score += np.log((1 + gains * agree) / (1 + gains / USUAL_SPECIES)).sum()
    score -= np.logaddexp(0, alike)[np.triu_indices(count, 1)].sum() + _UNUSUAL * max(0, count - USUAL_SPECIES)
    score -= TOLD * (misnamed * memberships[named]).sum()
    kept = np.unique(memberships.argmax(axis=1))
    return Sorting(softmax(own[:, kept]), [names[each] for each in kept], float(score))


def _steadied(memberships: Array) -> Array:
    """Sharpened, or two species of one fragment each would share their fragments out and become one."""
    return np.asarray(memberships**4 / (memberships**4).sum(axis=1, keepdims=True).clip(1e-12))


def _likelihood_ratios(fragments: Fragments, memberships: Array) -> tuple[Array, Array]:
    """Of each coat under each species, leaving its group out; and the log ratios of one species under another."""
    coats, scatters = fragments.pieces.coats, fragments.pieces.scatters
    votes = memberships * fragments.shares[:, None] + 1e-9
    weights, heads = votes / scatters[:, None], fragments.pieces.heads[:, None]
    sums, totals = weights.T @ coats, weights.sum(axis=0)
    usual, centres = votes.sum(axis=0) / totals, sums / totals[:, None]
    own_sums = np.tensordot(fragments.look_alikes, weights[..., None] * coats[:, None], axes=1)
    others = (sums - own_sums) / (totals - fragments.look_alikes @ weights + 1e-12)[..., None]
    not_only_heads = np.minimum((memberships * (1 - heads)).sum(axis=0), 1)
    apart = np.square(coats[:, None] - others).sum(axis=2)
    ratios = weighed("coats", coat_terms(apart, scatters[:, None] + usual, (1 - heads) * not_only_heads))
    # Nothing speaks for a species or against it where it has no other fragment, and it stands for all those unseen.
    company = np.clip(votes.sum(axis=0) - fragments.look_alikes @ votes, 0, 1)
    ratios *= company
    apart = np.square(centres[:, None] - centres).sum(axis=2)
    alike = weighed("coats", coat_terms(apart, usual[:, None] + usual, not_only_heads[:, None] * not_only_heads))
    unseen = USUAL_SPECIES - len(centres) + 1
    overdue = np.log(unseen) + min(_OVERDUE * len(coats), _MOST_OVERDUE) if unseen > 0 else 0
    return np.exp(ratios + (1 - company) * overdue) + _STRAY, alike


def _called(fragments: Fragments, memberships: Array) -> list[str | None]:
    """A name that a species has already moves a fragment to that species. A new one renames the fragment's own."""
    said = set(filter(None, fragments.names))
    if not said:
        return [None] * memberships.shape[1]
    chosen, species = memberships.argmax(axis=1).tolist(), range(memberships.shape[1])
    kept = {own: name for (own, name), _ in Counter(zip(chosen, fragments.earlier, strict=True)).most_common()[::-1]}
    kept = {own: name for own, name in kept.items() if name in said}
    votes = Counter(zip(chosen, fragments.names, strict=True)).most_common()[::-1]
    given = {own: name for (own, name), _ in votes if name and name not in kept.values()}
    return [kept.get(own) or given.get(own) for own in species]
