"""A game as one page that needs no server. It draws the moves with the viewer's own scripts, which it holds."""

import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template

from api.session.calls.caller import clock_time
from api.session.calls.languages import Words
from api.session.game import GameSession
from api.session.score_sheet import Sheet
from api.session.storage.journal import Journal
from calibration.show import ShowSettings

_WEB = Path(__file__).parents[1] / "web"
_MAIN = "published/main.js"
_SCRIPT = "text/javascript;charset=utf-8"
_SHOWN = {"game", "events", "scores", "over", "winners", "robale", "gladiatorerna"}


def game_page(
    game_session: GameSession, show: ShowSettings, words: Words, title: str | None, pictures: Journal | None
) -> str:
    """It holds nothing that a camera took, unless it is given the journal that has the rulings' `pictures`."""
    saved, result, language = game_session.saved, game_session.state(), words.language
    name = words.translated(f"game.{saved.kind}", saved.kind)
    game = game_session.view().model_dump(mode="json", include=_SHOWN)
    game["events"] = [event for event in game["events"] if not event["quiet"]]
    for event in game["events"]:
        jpeg = pictures and pictures.picture_at(saved, event["evidence"])
        event["evidence"] = _address("image/jpeg", jpeg) if jpeg else None
    playing = {player.casefold() for player in result.scores}
    colours = {each.name: each.colour for each in show.players if each.name.casefold() in playing}
    day, title = clock_time(saved, 0).astimezone().date(), title or show.title
    if result.winners:
        outcome = words.t("winner", names=words.listed(result.winners), count=len(result.winners))
    else:
        outcome = words.t("says.over" if result.over else "games.unfinished")
    modules = _modules()
    texts = {
        "language": language,
        "title": title or (f"{name}: {words.listed(list(result.scores))}" if result.scores else name),
        "game": name,
        "day": day.isoformat(),
        "outcome": outcome,
        "scores": " · ".join(f"{player} {points}" for player, points in result.scores.items()),
        "licences": words.t("published.licences"),
    }
    return Template(_read("published/page.html")).substitute(
        {key: escape(text) for key, text in texts.items()},
        sheet=_table(game_session.referee.score_sheet(words), words) if result.scores else "",
        styles=_styles(),
        modules=_as_script({"imports": {path: _address(_SCRIPT, code.encode()) for path, code in modules.items()}}),
        data=_as_script(
            {"game": game, "colours": colours, "language": language, "texts": _texts_for(modules.values(), words)}
        ),
        licence_file=_address("text/plain;charset=utf-8", _read("vendor/LICENSES.txt").encode()),
    )


def _table(sheet: Sheet, words: Words) -> str:
    def row(cell: str, texts: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{cell}>{escape(text)}</{cell}>' for text in texts)}</tr>"

    return (
        f'<section class="card score-sheet"><table><caption>{escape(words.t("score_sheet"))}</caption>'
        f"<thead>{row('th', sheet.head)}</thead><tbody>{''.join(row('td', line) for line in sheet.lines)}</tbody>"
        f"<tfoot>{row('td', sheet.sums)}</tfoot></table>"
        f"{''.join(f'<p>{escape(note)}</p>' for note in sheet.footnotes)}</section>"
    )


def _styles() -> str:
    def font(found: re.Match[str]) -> str:
        return f'url("{_address("font/woff2", (_WEB / found[1]).read_bytes())}")'

    sheets = [*re.findall(r'"/static/(styles/[^"]+)"', _read("index.html")), "published/page.css"]
    return re.sub(r'url\("\.\./(vendor/[^"]+)"\)', font, "\n".join(map(_read, sheets)))


def _modules() -> dict[str, str]:
    """For an import map. A module that lives in its own address has no folder, so each import names its whole path."""
    modules: dict[str, str] = {}
    wanted = [_MAIN]
    while wanted:
        if (path := wanted.pop()) not in modules:
            pieces = re.split(r'(?<=from ")(\.[^"]+)', _read(path))
            pieces[1::2] = [posixpath.normpath(f"{path}/../{each}") for each in pieces[1::2]]
            modules[path] = "".join(pieces)
            wanted += pieces[1::2]
    return modules


def _texts_for(modules: Iterable[str], words: Words) -> dict[str, object]:
    """Those whose keys begin as some string in the scripts does. The rest are for the console alone."""
    topics = {topic for code in modules for topic in re.findall(r'["`](\w+)[."]', code)}
    return {key: text for key, text in words.texts.items() if key.partition(".")[0] in topics}


def _as_script(value: object) -> str:
    """With no `<`, nothing in a name can end the script's element."""
    return json.dumps(value).replace("<", r"\u003c")


def _address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def _read(path: str) -> str:
    return (_WEB / path).read_text(encoding="utf-8")
