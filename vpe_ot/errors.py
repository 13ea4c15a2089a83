"""The one exception that users are meant to see."""

import traceback


class InputError(Exception):
    """Something the user gave cannot be used. The message names place, cause and fix."""


def failing_line(error: Exception, file: str | None) -> int:
    """The line of a user's own code at which an error arose."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file]
    return (lines[-1] if lines else getattr(error, "lineno", None)) or 1
