"""A refusal that a page can translate."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.errors import InputError


class Refusal(InputError):
    """What was asked cannot be done, and nothing has changed. `code` and `values` say why, for a translator."""

    def __init__(self, code: str, text: str, **values: int | float | str) -> None:
        super().__init__(text)
        self.code = code
        self.values = values


class Unusable(Refusal):
    """A file, an address or a value that will not do, however the game stands.

    The API answers it as it does any `InputError`, with 422 and `bad_input`, and gives its code as `values.reason`.
    """


@contextmanager
def unusable_as(code: str, **values: int | float | str) -> Iterator[None]:
    """Give this code to any `InputError` from within that has none."""
    try:
        yield
    except Refusal:
        raise
    except InputError as error:
        raise Unusable(code, str(error), **values) from error
