"""A refusal that a page can translate."""

from referee.errors import InputError


class Refusal(InputError):
    """What was asked cannot be done, and nothing has changed. `code` and `values` say why, for a translator."""

    def __init__(self, code: str, text: str, **values: int | float | str) -> None:
        super().__init__(text)
        self.code = code
        self.values = values
