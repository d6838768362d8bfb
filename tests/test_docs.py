"""The manual's size, its links, and the names that it uses."""

import doctest
import json
import re
from pathlib import Path

import pytest
import typer

from api.cli.main import build
from api.http.manual import anchor_of

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [*MANUAL, *sorted(ROOT.glob("docs/development/*.md")), *sorted(ROOT.glob("models/*.md"))]
MOST_WORDS = 14_000


def text_of(page):
    return page.read_text(encoding="utf-8")


def links_of(page):
    """Each as the file and the anchor that it leads to."""
    found = re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", text_of(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors_of(page):
    return {anchor_of(heading) for heading in re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)}


def test_the_manual_is_short():
    assert 5_000 < sum(len(text_of(page).split()) for page in MANUAL) <= MOST_WORDS


def test_the_python_examples_run_as_shown(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 10) == (0, True)


def test_links_lead_to_a_file_and_a_heading():
    links = [(page.name, *link) for page in [*PAGES, ROOT / "CHANGELOG.md"] for link in links_of(page)]
    assert sum(bool(anchor) for *_, anchor in links) > 20
    assert [(name, to, at) for name, to, at in links if not to.exists() or (at and at not in anchors_of(to))] == []


def test_the_readme_lists_every_page():
    listed = {to for to, _ in links_of(ROOT / "README.md")}
    assert [page.name for page in MANUAL[1:] if page.resolve() not in listed] == []


def test_every_screenshot_is_shown_and_small():
    shown = {to for page in MANUAL for to, _ in links_of(page) if to.parent.name == "pictures"}
    assert shown == {picture.resolve() for picture in ROOT.glob("docs/pictures/*")}
    assert max(picture.stat().st_size for picture in shown) < 100_000


def test_every_button_that_a_page_names_in_bold_is_in_the_console():
    texts = [json.loads(text_of(file)).values() for file in ROOT.glob("api/web/languages/en/*.json")]
    labels = {text for file in texts for text in file if isinstance(text, str)}
    bold = {" ".join(each.split()) for page in MANUAL[1:] for each in re.findall(r"\*\*([^*]+)\*\*", text_of(page))}
    # A whole sentence in bold begins a paragraph, and names nothing.
    named = {each for each in bold if not each.endswith(".")}
    assert len(named) > 40
    assert named - labels == set()


def test_every_command_is_in_the_manual_and_every_option_that_it_names_exists():
    commands = typer.main.get_command(build()).commands
    assert set(re.findall(r"(?:^|`)tableref (\w+)", text_of(ROOT / "docs" / "commands.md"), re.M)) == set(commands)
    options = {name for command in commands.values() for each in command.params for name in each.opts}
    options |= {name for command in commands.values() for each in command.params for name in each.secondary_opts}
    # The variables of obs.md look like options, but are CSS.
    spans = [span for page in MANUAL if page.name != "obs.md" for span in re.findall(r"`([^`\n]+)`", text_of(page))]
    named = {name for span in spans if not span.startswith(("pip ", "uv ")) for name in re.findall(r"--[\w-]+", span)}
    assert len(named) > 10
    assert named - options == {"--help"}


@pytest.mark.parametrize(("heading", "source"), [("The address", "overlay/options.js"), ("Your own look", "styles")])
def test_the_overlay_has_every_option_and_variable_in_the_manuals_tables(heading, source):
    place = ROOT / "api" / "web" / source
    code = "".join(map(text_of, sorted(place.glob("*.css")) or [place]))
    section = text_of(ROOT / "docs" / "obs.md").partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    rows = [row for row in section.splitlines() if row.startswith("| `") and "`lang`" not in row]
    named = {name for row in rows for name in re.findall(r"`([\w-]+)`", row)} - {"inset"}
    assert len(named) > 10
    assert named - set(re.findall(r"[\w-]+", code)) == set()
