"""The one exception that users are meant to see."""


class InputError(Exception):
    """Something the user gave cannot be used. The message names place, cause and fix."""
