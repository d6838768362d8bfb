"""docs/api.md is true."""

import json
import re
import shlex
import shutil
import subprocess
import sys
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
    # However slowly the examples run, the foul is undone within its grace.
    client.patch("/api/settings", json={"grace_s": 60})
    text = MANUAL.read_text(encoding="utf-8").replace(":8765", f":{client.base_url.port}")
    blocks = re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)
    assert {language for language, _ in blocks} == {"sh", "json", "python", "text"}
    (_, bot_source), *examples = blocks
    assert len(bot_source.splitlines()) <= 15
    with subprocess.Popen([sys.executable, "-c", bot_source], stdout=subprocess.PIPE, text=True) as bot:
        try:
            assert bot.stdout.readline().startswith("A new game"), "the one that was on the table before"
            for language, block in examples:
                if language == "sh":
                    for line in block.splitlines():
                        answer = json.loads(subprocess.run(shlex.split(line), capture_output=True, check=True).stdout)
                elif language == "json":
                    assert cut_down(answer, json.loads(block)) == json.loads(block)
                elif language == "text":
                    assert "".join(bot.stdout.readline() for _ in block.splitlines()) == block
                else:
                    exec(block, {})
        finally:
            bot.kill()


def test_the_page_is_about_the_public_operations_alone_and_they_are_at_most_twenty(client):
    paths, text = client.get("/openapi.json").json()["paths"], MANUAL.read_text(encoding="utf-8")
    public = {(way.upper(), path) for path in paths for way, each in paths[path].items() if "public" in each["tags"]}
    assert set(re.findall(r"`([A-Z]+) (/api/\S+?)`", text)) == public
    assert len(public) + len(["the WebSocket"]) <= 20
    patterns = [re.sub(r"\{\w+\}", "[^/]+", path) for path in ["/api/live", *(path for _, path in public)]]
    named = set(re.findall(r"/api/[\w/{}-]+", text))
    assert [path for path in named if not any(re.fullmatch(each, path) for each in patterns)] == []
