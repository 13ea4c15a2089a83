"""Find English verb phrase ellipsis and fill it in.

This module is the public API for writing frameworks (docs/frameworks.md). Its names are imported
when first used, so that `vpe-ot --help` loads no model.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vpe_ot.candidates.case import Candidate, Case
    from vpe_ot.candidates.parts import Part
    from vpe_ot.rules.framework import form_framework, framework

__all__ = ["Candidate", "Case", "Part", "form_framework", "framework"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'vpe_ot' has no attribute {name!r}")
    return getattr(import_module("vpe_ot.rules.framework"), name)
