"""The pages' texts, for what the referee writes itself: calls, chapters and exports."""

import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from api.wire.base import Message
from api.wire.calls import CallJson, Values

Language = Literal["en", "pl", "sv"]

_FOLDER = Path(__file__).parents[2] / "web" / "languages"


class Words:
    """As `shared/words.js`: a text is a string with {names} to fill in, or plural forms chosen by {count}."""

    def __init__(self, language: Language = "en") -> None:
        self.language = language
        self.texts = _texts(language)

    def __contains__(self, key: str) -> bool:
        return key in self.texts

    def t(self, key: str, /, **values: object) -> str:
        text = self.texts[key]
        if not isinstance(text, str):
            text = text.get(self._plural_form(values.get("count")), text["other"])
        return re.sub(r"\{(\w+)\}", lambda blank: str(values.get(blank[1], "")), text)

    def translated(self, key: str, fallback: str) -> str:
        """For a word that may be the user's own, such as a species' name."""
        return self.t(key) if key in self else fallback

    def listed(self, names: Sequence[str]) -> str:
        *first, last = names or [""]
        return self.t("and", first=", ".join(first), last=last) if first else last

    def sentences(self, phrases: Sequence[str], values: Values) -> list[str]:
        """Those of a call. `shared/calls.js` does the same for the pages."""
        blanks = {name: self._said(name, value) for name, value in values.items()}
        return [self.t(phrase, **blanks) for phrase in phrases if phrase in self]

    def of_call(self, call: CallJson) -> CallJson:
        """A call that was stored in English stays as it was, and so does one whose phrases we no longer have."""
        if self.language == "en" or not all(phrase in self for phrase in call.phrases):
            return call
        return call.model_copy(update={"text": " ".join(self.sentences(call.phrases, call.values))})

    def _said(self, name: str, value: int | str | list[str]) -> object:
        if isinstance(value, list):
            return self.listed(value)
        return self.translated(f"colour.{value}", str(value)) if name in ("species", "first", "second") else value

    def _plural_form(self, count: object) -> str:
        number = abs(count) if isinstance(count, int) else 0
        if number == 1:
            return "one"
        return "few" if self.language == "pl" and number % 10 in (2, 3, 4) and number % 100 // 10 != 1 else "other"


@cache
def _texts(language: Language) -> dict[str, str | dict[str, str]]:
    files = (_FOLDER / language).glob("*.json")
    return {key: text for path in files for key, text in json.loads(path.read_bytes()).items()}


def message(code: str, **values: int | float | str) -> Message:
    """With the English text that the pages have for this code."""
    return Message(code=code, text=Words().t(f"message.{code}", **values), values=values)
