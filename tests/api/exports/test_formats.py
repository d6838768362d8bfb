import csv
import io
from collections import Counter

import pytest


def exported(evening, **query):
    return evening.client.get("/api/games/current/export", params=query).content.decode("utf-8-sig")


def sums(text, **dialect):
    points = Counter()
    for line in csv.DictReader(io.StringIO(text), **dialect):
        points[line["player"]] += int(line["points"])
    return {name: total for name, total in points.items() if total}


@pytest.fixture
def match(evening):
    evening.begin(
        "gladiatorerna", "Ala", "Bo", events=["duellen", "vaggen", "attackboll", "hinderbanan"], both_climb=True
    )
    evening.enter(caller="challenger", call="wrong")
    evening.enter(outcome="top", outcome_2="on_wall")
    evening.tell("attackboll/round/start"), evening.wait(40), evening.tell("attackboll/round/foul")
    evening.enter(left=1, middle=0, right=0)
    return evening


def test_in_the_advanced_game_the_columns_add_up_to_the_scores(evening):
    evening.begin("robale", "Ala", "Bo", picked=["red", "green"])
    evening.lay(0, 0, "blue:>E"), evening.lay(1, 0, "-"), evening.lay(1, 1, "red:>N", player="Ala")
    state = evening.lay(0, 1, "blue:<W+red:<S", player="Bo")
    assert sums(exported(evening, format="csv")) == state["scores"] == {"Ala": 2, "Bo": 2}


def test_two_who_both_climb_both_score_and_the_columns_add_up(match):
    assert sums(exported(match, format="csv")) == match.state()["scores"] == {"Ala": 7, "Bo": 20}


def test_the_head_start_and_the_spade_fouls_are_on_record(match):
    lines = {line["type"]: line for line in csv.DictReader(io.StringIO(exported(match, format="csv")))}
    assert (lines["head_start"]["player"], lines["head_start"]["details"]) == ("Bo", "heat: 4; markers: 7")
    assert lines["spades_touched"]["player"] == "Ala"
    assert exported(match, format="sheet").splitlines()[-2:] == [
        "Spades touched with Ala as challenger: 1",
        "Bo starts, with a head start of 7 markers",
    ]


@pytest.mark.parametrize(
    ("language", "total", "winner"), [("pl", "Suma", "Wygrana: Ala"), ("sv", "Summa", "Vinnare: Ala")]
)
def test_the_sheet_is_written_in_the_language_asked_for(match, language, total, winner):
    match.enter(crossed_first="Ala")
    sheet = exported(match, format="sheet", lang=language)
    assert (total in sheet.split(), sheet.splitlines()[-1], "head start" in sheet) == (True, winner, False)


def test_the_csv_for_polish_and_swedish_excel_has_semicolons_decimal_commas_and_no_formula(evening):
    evening.begin("robale", "a;b,=1", "Bo")
    evening.wait(1.5)
    evening.tell("adjust", player="a;b,=1", points=-3, reason="x")
    (line,) = csv.DictReader(io.StringIO(exported(evening, format="csv", separator="semicolon")), delimiter=";")
    assert (line["t"], line["player"], line["points"]) == ("1,5", "a;b,'=1", "-3")
    assert exported(evening, format="csv").startswith("id,t,type,player,")
