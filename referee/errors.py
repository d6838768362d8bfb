"""The one error that is meant for a person."""


class InputError(ValueError):
    """What was given cannot be used. The message is one line that names the cause and the cure."""
