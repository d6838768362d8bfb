"""docs/api.md is true."""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[3] / "docs" / "api.md"


def cut_down(whole, like):
    if isinstance(like, dict):
        return {key: cut_down(whole[key], like[key]) for key in like}
    return [cut_down(*pair) for pair in zip(whole, like, strict=True)] if isinstance(like, list) else whole


@pytest.mark.skipif(not shutil.which("curl"), reason="the examples use curl")
def test_the_examples_give_the_answers_shown(client, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    text = MANUAL.read_text(encoding="utf-8").replace(":8765", f":{client.base_url.port}")
    blocks = re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)
    assert {language for language, _ in blocks} == {"sh", "json", "python"}
    for language, block in blocks:
        if language == "sh":
            answer = json.loads(subprocess.run(shlex.split(block), capture_output=True, check=True).stdout)
        elif language == "json":
            assert cut_down(answer, json.loads(block)) == json.loads(block)
        else:
            exec(block, {})


def test_the_routes_listed_are_those_served(client):
    paths = client.get("/openapi.json").json()["paths"]
    served = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert set(re.findall(r"`([A-Z]+ /api/\S+?)`", MANUAL.read_text(encoding="utf-8"))) == served
