"""Guards the README's figures: the outside scorer, on a few minutes' worth of pictures that are not our simulator's."""

import shlex
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

TABLEREF = [sys.executable, "-c", "from api.cli.main import main; main()"]
FOLLOWED = "events_seen>=1 player_right>=1 false_rulings<=0 called_again<=0 mean_delay_s<=0.2"
EXACT = "scores_exact>=1 events_right>=1 false_fouls<=0"
GUARDS = {
    "taught robale/paper": "tiles_right>=0.98 invented<=0 false_flags<=0",
    "taught tiles/qwirkle": "tiles_on_grid>=0.95 tiles_right>=0.9",
    "untaught illustrated/snakes": "tiles_on_grid>=0.98 tiles_right>=0.95 invented<=1 false_flags<=0",
    "asked prints/turtles-crazy": "tiles_right>=0.94 answers_a_box<=12 silent_wrong<=0",
    "asked robale/paper --tier ordinary": "tiles_right>=0.995 answers_a_box<=4 false_flags<=0",
    "game robale/meadow": f"{FOLLOWED} {EXACT} fouls_called>=1",
    "game-untaught robale/soil": f"{FOLLOWED} {EXACT}",
    "game-untaught illustrated/snakes": f"{FOLLOWED} scores_exact>=1 false_fouls<=0 fouls_called>=0.6",
    "moves turns/meadow": "moves_right>=1 false_per_move<=0 scores_exact>=1",
    "moves moves/qwirkle": "moves_seen>=0.95 false_per_move<=0.05",
    "moves moves/carcassonne": "moves_seen>=0.97 false_per_move<=0.05",
    "count balls": "visible_exact>=0.9 silent_wrong<=0.035 needless_unsure<=0.45",
    "count attackboll/arena attackboll/chips": "visible_exact>=0.9 silent_wrong<=0.025",
    "round holes/holes-1 holes/holes-2 holes/holes-3": "baskets_exact>=0.55 silent_wrong<=0",
    "round attackboll/field-2": "baskets_exact>=1 silent_wrong<=0",
    "watch hands": "changes_seen>=1 seat_right>=0.94 false_per_change<=0.06",
}
# Making all the troubles' clips takes minutes, and the scorer's command cannot choose among them.
ONE_TROUBLE = """
import sys
from pathlib import Path
from scoring.product import Product
from scoring.troubles import TROUBLES, score_troubles
name, *command = sys.argv[1:]
tally = score_troubles(Product(command, None, True), Path("robale/meadow"), {name: TROUBLES[name]})
sys.exit(not tally["held"] == tally["runs"] > 0)
"""


def check(acceptance, *arguments):
    done = subprocess.run([sys.executable, "-B", *arguments], cwd=acceptance, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("guard", GUARDS)
def test_the_scorers_figures_hold(acceptance, guard):
    bounds = GUARDS[guard].split()
    check(acceptance, "score.py", *guard.split(), "-v", "--command", shlex.join(TABLEREF), "--require", *bounds)


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="the scorer spoils its clips with ffmpeg")
@pytest.mark.parametrize("trouble", ["mirrored"])
def test_a_troubled_camera_does_no_harm(acceptance, trouble):
    check(acceptance, "-c", ONE_TROUBLE, trouble, *TABLEREF)
