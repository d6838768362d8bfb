"""Why an entry was refused, in a form that a page can translate."""

from referee.errors import InputError


class Refusal(InputError):
    """An impossible entry. `code` names the reason and `values` fill in its words."""

    def __init__(self, code: str, text: str, **values: str | int) -> None:
        super().__init__(text)
        self.code = code
        self.values = values
