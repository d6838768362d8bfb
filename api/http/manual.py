"""The manual as pages, so that it can be read with no internet. Its addresses are the repository's own paths."""

import re
from functools import cache
from html import escape
from http import HTTPStatus
from pathlib import Path
from string import Template

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
from markdown_it import MarkdownIt
from starlette.exceptions import HTTPException

from api.http.reference import reference_markdown

FRONT, REFERENCE = "README.md", "docs/reference.md"
_COPIED = (FRONT, "LICENSE", "docs/**/*.md", "docs/**/*.webp", "docs/**/*.png", "docs/**/*.jpg")
_IN_PACKAGES = ("models/*.md", "api/web/vendor/LICENSES.txt")
_PICTURES = {".webp": "image/webp", ".png": "image/png", ".jpg": "image/jpeg"}


def add_manual(app: FastAPI) -> None:
    app.add_route("/manual", lambda _request: RedirectResponse(f"/manual/{FRONT}"), include_in_schema=False)
    app.add_route("/manual/{name:path}", _page, include_in_schema=False)


def _page(request: Request) -> Response:
    name, files = request.path_params["name"] or FRONT, _files()
    if name == REFERENCE:
        return HTMLResponse(_as_page(name, reference_markdown(request.app.openapi())))
    if name not in files:
        raise HTTPException(HTTPStatus.NOT_FOUND, "the manual has no such page: begin at /manual")
    if files[name].suffix != ".md":
        return FileResponse(files[name], media_type=_PICTURES.get(files[name].suffix, "text/plain"))
    return HTMLResponse(_as_page(name, files[name].read_text(encoding="utf-8")))


@cache
def _files() -> dict[str, Path]:
    """A wheel has copies inside this package, and a checkout the originals beside it."""
    api = Path(__file__).parents[1]
    root = api / "manual" if (api / "manual").is_dir() else api.parent
    places = [*((root, each) for each in _COPIED), *((api.parent, each) for each in _IN_PACKAGES)]
    return {path.relative_to(top).as_posix(): path for top, each in places for path in sorted(top.glob(each))}


@cache
def _contents() -> dict[str, dict[str, str]]:
    """The pages' titles, grouped by reader as in the README. Those that it does not list join its last group."""
    texts = {name: path.read_text(encoding="utf-8") for name, path in _files().items() if name.endswith(".md")}
    titles = {name: _title(text) for name, text in texts.items()} | {REFERENCE: "The API's reference"}
    groups = {"": [FRONT]}
    for section in texts[FRONT].partition("\n## Manual\n")[2].partition("\n## ")[0].split("\n### ")[1:]:
        groups[_title(section)] = names = re.findall(r"\]\((\S+\.md)\)", section)
        if "docs/api.md" in names:
            names.insert(names.index("docs/api.md") + 1, REFERENCE)
    names += [name for name in titles if not any(name in listed for listed in groups.values())]
    return {group: {name: titles[name] for name in listed} for group, listed in groups.items()}


def _title(markdown: str) -> str:
    return markdown.partition("\n")[0].lstrip("# ")


def _as_page(name: str, markdown: str) -> str:
    renderer = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = renderer.parse(markdown)
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        # The content policy allows no style attribute, which is how a table's columns are aligned.
        token.attrs.pop("style", None)
        if token.type == "heading_open" and following:
            token.attrs["id"] = anchor_of(following.content)
    menu = ""
    for group, titles in _contents().items():
        links = "".join(
            f'<li><a href="/manual/{each}"{" aria-current=page" * (each == name)}>{escape(title)}</a></li>'
            for each, title in titles.items()
        )
        menu += f"<p>{escape(group)}</p>" * bool(group) + f"<ul>{links}</ul>"
    text = renderer.renderer.render(tokens, renderer.options, {})
    page = Template((Path(__file__).parents[1] / "web" / "manual.html").read_text(encoding="utf-8"))
    return page.substitute(title=escape(_title(markdown)), menu=menu, text=text)


def anchor_of(heading: str) -> str:
    """As GitHub makes them, so that the same links work in both places."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
