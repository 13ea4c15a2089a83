"""Frameworks: ordinary functions whose values are rules."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from vpe_ot.candidates.case import Candidate, Case
from vpe_ot.candidates.parts import Part
from vpe_ot.errors import InputError, failing_line

Values = str | Iterable[str] | None
Task = Literal["selection", "form"]


class RuleName(NamedTuple):
    framework: str
    value: str

    def __str__(self) -> str:
        return f"{self.framework}={self.value}"


Row = frozenset[RuleName]
"""The rules that hold for one candidate."""


@dataclass(frozen=True)
class Framework:
    name: str
    task: Task
    sentence: str
    paper: bool
    function: Callable[[Case, Any], Values]

    @property
    def is_built_in(self) -> bool:
        return self.function.__module__.startswith("vpe_ot_frameworks.")

    def rules(self, case: Case, subject: Candidate | Part) -> list[RuleName]:
        try:
            values = self.function(case, subject)
            if values is None:
                return []
            several = isinstance(values, Iterable) and not isinstance(values, str)
            return [RuleName(self.name, str(value)) for value in (values if several else [values])]
        except Exception as error:
            file = self.function.__code__.co_filename
            raise InputError(
                f"{file}:{failing_line(error, file)}: the framework {self.name} failed on "
                f"the trigger {case.trigger.text!r} at {case.trigger.start} ({error!r}). "
                "Correct the framework."
            ) from error


def framework(
    sentence: str, *, paper: bool = False
) -> Callable[[Callable[[Case, Candidate], Values]], Framework]:
    """Make a selection framework of a function that gives a candidate no, one or several values.

    `sentence` says the rule in English, with `{value}` where the value goes. `paper` marks the
    frameworks that the resolver `paper` uses.
    """
    return lambda function: Framework(function.__name__, "selection", sentence, paper, function)


def form_framework(
    sentence: str, *, paper: bool = False
) -> Callable[[Callable[[Case, Part], Values]], Framework]:
    """Make a form framework of a function that gives values to a part of the chosen candidate.

    The resolver `paper` learns no form: it drops each part that a `paper` framework describes.
    """
    return lambda function: Framework(function.__name__, "form", sentence, paper, function)


def row(frameworks: Iterable[Framework], case: Case, subject: Candidate | Part) -> Row:
    task = "form" if isinstance(subject, Part) else "selection"
    return frozenset(
        rule for each in frameworks if each.task == task for rule in each.rules(case, subject)
    )
