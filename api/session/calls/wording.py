"""A call as a sentence. `shared/calls.js` does the same for the pages."""

from collections.abc import Sequence

from api.session.calls.languages import Words
from api.wire.calls import CallJson, Values

_SPECIES = ("species", "first", "second")


def sentences(phrases: Sequence[str], values: Values, words: Words) -> list[str]:
    def said(name: str, value: int | str | list[str]) -> object:
        if isinstance(value, list):
            return words.listed(value)
        return words.translated(f"colour.{value}", str(value)) if name in _SPECIES else value

    blanks = {name: said(name, value) for name, value in values.items()}
    return [words.t(phrase, **blanks) for phrase in phrases if phrase in words]


def in_language(call: CallJson, words: Words) -> CallJson:
    """A call that was stored in English stays as it was, and so does one whose phrases we no longer have."""
    if words.language == "en" or not all(phrase in words for phrase in call.phrases):
        return call
    return call.model_copy(update={"text": " ".join(sentences(call.phrases, call.values, words))})
