"""OBS 30 has Chromium 103, and the browser that the tests drive would not notice what that one lacks."""

import re

import pytest

from api.http.app import WEB

TOO_NEW = {
    ".css": {
        r":has\(": "a:has(b) {}",
        r"@(container|starting-style|scope)\b|container-type|\d(cq[whib]|cqmin|cqmax)\b": "@container (a) {}",
        r"\b(color-mix|oklch|oklab|lch|lab|light-dark|round|sin|cos)\(|\(from ": "a { color: color-mix(in srgb) }",
        r"\d([dsl]v[hw]|r?lh)\b": "a { height: 100dvh }",
        r"[{;]\s*(translate|scale|rotate|text-wrap|field-sizing)\s*:": "a { scale: 2 }",
        r"@media[^{]*[<>]": "@media (width < 9px) {}",
        r"\bsubgrid\b|:user-(in)?valid|:popover-open|:modal": "a { grid-template-rows: subgrid }",
        r"&|;\s*[^{};@]+\{|(?:^|\})\s*[^@{}\s][^{}]*\{[^{}]*\{": "a { b { color: red } }",
    },
    ".js": {
        r"\.(toSorted|toReversed|toSpliced|with|isWellFormed|checkVisibility|showPopover)\(": "list.toSorted()",
        r"\.(union|intersection|difference|isSubsetOf|isDisjointFrom)\(": "set.union(other)",
        r"(Object|Map)\.groupBy|Array\.fromAsync|Promise\.(withResolvers|try)": "Object.groupBy(list, f)",
        r"AbortSignal\.any|URL\.(canParse|parse)|startViewTransition|Iterator\.": "URL.canParse(text)",
        r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|toArray)\(": "map.keys().map(f)",
        r"\bwith \{ type": 'import texts from "a" with { type: "json" }',
    },
}
CHECKS = [(suffix, pattern, sample) for suffix, known in TOO_NEW.items() for pattern, sample in known.items()]


@pytest.mark.parametrize(("suffix", "pattern", "sample"), CHECKS, ids=[sample for *_, sample in CHECKS])
def test_the_pages_use_nothing_newer_than_chromium_103(suffix, pattern, sample):
    assert re.search(pattern, sample), "the check must be able to fail"
    files = list(WEB.rglob(f"*{suffix}"))
    assert files
    code = {path: re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.DOTALL) for path in files}
    assert {name: found[0] for name, text in code.items() if (found := re.search(pattern, text))} == {}
