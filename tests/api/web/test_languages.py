"""No text is missing in any language."""

import ast
import json
import re

import pytest

from api.http.app import WEB
from calibration.tiles.asking import ANSWERS
from referee.attackboll.facts import Doubt as RoundDoubt
from referee.attackboll.round import Phase
from referee.attackboll.rules import Basket
from referee.gladiatorerna.events import EVENTS
from referee.gladiatorerna.forms import Choice
from referee.players import Seat
from referee.robale.questions import Asking, Doubt, Reply
from referee.robale.rulings import Happening, Verdict
from referee.robale.turns import Breach
from referee.robale.violations import Foul
from tests.referee.gladiatorerna.scorer import Scorer
from vision.sources.feed import Status

PLURAL_FORMS = {"en": {"one", "other"}, "pl": {"one", "few", "other"}, "sv": {"one", "other"}}
SCRIPTS = [path for path in WEB.rglob("*.js") if "vendor" not in path.parts]


def texts(language):
    files = (WEB / "languages" / language).glob("*.json")
    return {key: text for path in files for key, text in json.loads(path.read_text(encoding="utf-8")).items()}


def blanks(text):
    forms = text.values() if isinstance(text, dict) else [text]
    return {name for form in forms for name in re.findall(r"\{(\w+)\}", form)}


@pytest.mark.parametrize("language", PLURAL_FORMS)
def test_every_language_has_every_text_with_the_same_blanks_and_its_own_plurals(language):
    english, translated = texts("en"), texts(language)
    assert translated.keys() == english.keys()
    for key, text in translated.items():
        assert text, key
        assert blanks(text) == blanks(english[key]), key
        assert isinstance(text, dict) == isinstance(english[key], dict), key
        assert isinstance(text, str) or text.keys() == PLURAL_FORMS[language], key


@pytest.mark.parametrize("language", PLURAL_FORMS)
def test_no_two_pages_or_steps_have_names_that_differ_only_in_their_ending(language):
    keys = [key for key in texts("en") if key.startswith("step.")]
    keys += [f"page.{name}" for name in ("table", "setup", "photo", "games", "stream", "settings")]
    assert len({texts(language)[key][:6] for key in keys}) == len(keys) > 10


def test_every_key_that_a_script_names_has_a_text():
    calls = [call for path in SCRIPTS for call in re.findall(r"\bt\(([^(),`]*)", path.read_text(encoding="utf-8"))]
    named = {key for call in calls for key in re.findall(r'(?:^|[?:] )"([\w.]+)"', call)}
    assert len(named) > 200
    assert named - texts("en").keys() == set()


def test_every_message_that_the_referee_can_send_has_a_text():
    codes = {*Doubt, *RoundDoubt}
    for package in ("api", "calibration", "referee", "vision"):
        for path in (WEB.parents[1] / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Refusal", "Advice", "Message"):
                    given = [*node.args[:1], *(each.value for each in node.keywords if each.arg == "code")]
                    codes |= {each.value for each in given if isinstance(each, ast.Constant)}
    assert len(codes) > 80
    assert {f"message.{code}" for code in codes} - texts("en").keys() == set()


def test_every_word_of_the_rules_has_a_text():
    words = {
        "foul": [*Foul, *Breach],
        "doubt": Foul,
        "event": set(Happening) - {Happening.ADJUST},
        "verdict": set(Verdict) - {Verdict.ACCEPTED},
        "choice": set(Reply) - {Reply.PLAYER, Reply.TILE},
        "ask": Asking,
        "answer": {word for words in ANSWERS.values() for word in words},
        "seat": Seat,
        "basket": [*Basket, "cushions"],
        "round.phase": Phase,
        "camera.status": Status,
    }
    assert {f"{topic}.{word}" for topic, listed in words.items() for word in listed} - texts("en").keys() == set()


def test_every_event_has_its_rules_and_the_words_of_its_form():
    english = texts("en")
    assert {event.name: english[f"rules.{event.name}"] for event in EVENTS} == {
        each.name: each.rules for each in EVENTS
    }
    for field in (field for heat in Scorer(4).match.heats if heat.form for field in heat.form.fields):
        assert f"field.{field.name}" in english
        # A role is shown by its player's name.
        options = set(field.options) - {"challenger", "gladiator"} if isinstance(field, Choice) else set()
        assert {f"option.{option}" for option in options} <= english.keys()
