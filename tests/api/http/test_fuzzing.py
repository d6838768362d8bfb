"""Schemathesis sends our own server what its OpenAPI description allows, and what it does not."""

import sqlite3
from contextlib import closing

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from schemathesis import GenerationMode, checks

from api.session.storage.past_games import past_games
from tests.api.server import PATIENCE_S, running

pytestmark = pytest.mark.slow

# Given any text, the first would open whatever file, camera or address it names, and the second would listen on the
# network. The third never ends, and the last ends the server. Each has tests of its own.
NOT_FUZZED = ("PUT /api/source", "PUT /api/phone", "GET /api/calls/stream", "POST /api/quit")
EXAMPLES = 6
GAMES = {"/api/attackboll": "attackboll", "/api/match": "gladiatorerna"}


def test_no_request_gets_a_500_hangs_or_damages_the_journal(tmp_path):
    with running(tmp_path) as client:
        schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
        operations = [result.ok() for result in schema.get_all_operations()]
        assert len(operations) > 40
        for operation in operations:
            if operation.label not in NOT_FUZZED:
                _begin(
                    client, next((game for path, game in GAMES.items() if operation.path.startswith(path)), "robale")
                )
                _fuzz(client, operation)
        journal = client.served.session.journal
        listed = past_games(journal, limit=1000)
        assert (len(listed.games), journal.notices) == (listed.total, [])
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def _begin(client, game):
    client.tell("games", game=game, players=[{"name": "0"}, {"name": "1"}])
    if game == "robale":
        client.lay(0, 0, "red:>E"), client.lay(0, 1, "red:>W")


def _fuzz(client, operation):
    takes_input = operation.body or operation.path_parameters or operation.query
    cases = operation.as_strategy(GenerationMode.POSITIVE)
    if operation.body or operation.query:
        cases |= operation.as_strategy(GenerationMode.NEGATIVE)

    @settings(max_examples=EXAMPLES if takes_input else 1, phases=[Phase.generate])
    @given(cases)
    def send(case):
        wanted = [checks.not_a_server_error, checks.status_code_conformance, checks.response_schema_conformance]
        case.call_and_validate(client.address, checks=wanted, timeout=PATIENCE_S, proxies={"no_proxy": "127.0.0.1"})

    send()
