"""How often tiles are read rightly, and whether `unsure` can be trusted, on art that no net has seen."""

from collections import Counter, defaultdict

from benchmarks.figure import Figure
from benchmarks.stills import random_photo, taught, teaching_photo
from simulator.art import random_art
from simulator.marking import mark
from vision.tiles.scanner import Scanner

_CONFIDENCE_BANDS = (0.0, 0.5, 0.85, 0.98)


def run(quick: bool) -> list[Figure]:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    bands: dict[tuple[str, float], Counter[bool]] = defaultdict(Counter)
    for seed in range(2 if quick else 24):
        held_out = seed % 2 == 0
        art = random_art(seed // 2, held_out=held_out)
        for way, tile_set in (("taught", taught(teaching_photo(art, seed))), ("untaught", None)):
            for tier in ("ordinary", "hard"):
                photo = random_photo(art, seed, hard=tier == "hard")
                marks = mark(photo, Scanner(tile_set).scan(photo.picture), any_names=tile_set is None)
                tally = Counter(
                    tiles=len(photo.tiles),
                    right=len(marks.right),
                    unsure=sum(seen.unsure for seen in marks.found.values()),
                    silent=sum(not marks.found[cell].unsure for cell in marks.wrong) + marks.invented,
                )
                tallies[f"{way}, {tier}"].update(tally)
                if way == "untaught" and tier == "ordinary":
                    tallies[f"{way}, {tier}, {art.family if held_out else 'trained families'}"].update(tally)
                for cell, seen in marks.found.items():
                    band = max(low for low in _CONFIDENCE_BANDS if low <= seen.confidence)
                    bands[way, band][cell in marks.right] += 1
    figures = [
        Figure(f"{name} ({tally['tiles']} tiles): {words}", 100 * tally[key] / tally["tiles"], "%")
        for name, tally in sorted(tallies.items())
        for key, words in (("right", "right"), ("unsure", "unsure"), ("silent", "silently wrong"))
    ]
    return figures + [
        Figure(f"{way}, confidence from {low} ({tally.total()} tiles): right", 100 * tally[True] / tally.total(), "%")
        for (way, low), tally in sorted(bands.items())
    ]
