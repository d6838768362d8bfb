"""The art of our own deck: the one that `tableref deck` prints and the demo plays with.

People have printed it, and the built-in set is drawn from it, so it must not change. A test holds it to a sample.
"""

from simulator.art.style import Build, Coat, Ground
from simulator.art.worms import WormArt
from simulator.paint import shade


def house_art() -> WormArt:
    """Four species that differ by pattern as well as colour, on a pale ground that spares a printer's ink."""
    red, yellow, green, blue = (62, 58, 226), (36, 196, 252), (84, 168, 48), (214, 122, 44)
    coats = {
        "red": Coat(red, (235, 240, 255), "smooth", "spotted", shade(red, 0.12)),
        "yellow": Coat(yellow, (30, 84, 140), "smooth", "striped", shade(yellow, 0.12)),
        "green": Coat(green, shade(green, 0.35), "two-tone", "plain", shade(green, 0.15)),
        "blue": Coat(blue, (255, 236, 200), "smooth", "lined", shade(blue, 0.15)),
    }
    build = Build(
        radius=0.115, pitch=0.15, outline=0.011, ink=(52, 44, 46), gloss=0.16, legs=0.036, hair=0, wiggle=0.06,
        off_middle=0, bend=0.285, brushwork=0, shadow=0, head_size=1.5, head_length=1, eyes="round", eye_size=0.3,
        mouth="smile", antennae=0.45, hat=False, tail="plain", taper=0.6, ends_cross=False, tidy=True,
    )  # fmt: skip
    ground = Ground(
        colour=(212, 240, 240), texture="glow", contrast=0.04, decoys=("leaf", "leaf", "flower"), decoy_count=4,
        decoy_size=0.06, decoy_colours=((170, 222, 200), (184, 226, 214), (160, 214, 184)), frame=0.008,
        frame_colour=(150, 190, 186),
    )  # fmt: skip
    return WormArt(7, "house", coats, build, ground, back_colour=(96, 110, 40), corner_radius=0)
