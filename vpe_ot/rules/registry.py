"""Find frameworks: installed ones by entry point, and a user's own in the files that they name."""

import importlib.util
import sys
from collections.abc import Iterable, Sequence
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from vpe_ot.errors import InputError, failing_line
from vpe_ot.rules.framework import Framework

GROUP = "vpe_ot.frameworks"


def for_learning(choices: Sequence[str] = ()) -> list[Framework]:
    """The frameworks of the chosen files, and the installed ones.

    Naming installed frameworks leaves out the other installed ones of the same task.
    """
    installed = {point.name: _load(point) for point in entry_points(group=GROUP)}
    names = [choice for choice in choices if not choice.endswith(".py")]
    for name in names:
        if name not in installed:
            raise InputError(
                f"no framework named {name!r} is installed. Give a .py file, or one of: "
                f"{', '.join(sorted(installed))}."
            )
    narrowed = {installed[name].task for name in names}
    chosen = {
        name: each for name, each in installed.items() if name in names or each.task not in narrowed
    }
    chosen |= from_files(Path(choice) for choice in choices if choice not in names)
    return [chosen[name] for name in sorted(chosen)]


def for_grammar(names: Iterable[str], files: Iterable[Path], source: str) -> list[Framework]:
    """The frameworks that a grammar names. A name is only ever looked up, never imported."""
    own = from_files(files)
    points = {point.name: point for point in entry_points(group=GROUP)}
    names = list(names)
    if missing := [name for name in names if name not in own and name not in points]:
        raise InputError(
            f"{source}: the framework {missing[0]!r} is not installed. Install its package, or "
            "give its file with --framework FILE.py."
        )
    if unused := own.keys() - set(names):
        raise InputError(
            f"{source}: this grammar has no rules of the framework {min(unused)!r}. "
            "Run `vpe-ot learn` with its file first, and give the result with --rules."
        )
    return [own.get(name) or _load(points[name]) for name in names]


def from_files(paths: Iterable[Path]) -> dict[str, Framework]:
    return {each.name: each for path in paths for each in _run(path)}


def _run(path: Path) -> list[Framework]:
    spec = importlib.util.spec_from_file_location(f"vpe_ot_user_{path.stem}", path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise InputError(f"{path}: no such Python file. Check its name and folder.")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        line = failing_line(error, spec.origin)
        raise InputError(
            f"{path}:{line}: {type(error).__name__}: {error}. Correct the file."
        ) from error
    frameworks = [value for value in vars(module).values() if isinstance(value, Framework)]
    if not frameworks:
        raise InputError(f"{path}: no framework here. Decorate a function with @framework(...).")
    return frameworks


def _load(point: EntryPoint) -> Framework:
    try:
        loaded = point.load()
    except Exception as error:
        raise InputError(
            f"the framework {point.name} ({point.value}) failed to load: {error!r}. "
            "Reinstall or remove its package."
        ) from error
    if not isinstance(loaded, Framework) or loaded.name != point.name:
        raise InputError(
            f"the entry point {point.name} ({point.value}) is not a framework of that name. "
            "Name it after the decorated function that it points to."
        )
    return loaded
