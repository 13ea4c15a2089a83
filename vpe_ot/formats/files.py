"""Read records from files and folders, and write a file whole or not at all."""

import io
import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from vpe_ot.errors import InputError
from vpe_ot.formats.jsonl import parse_records
from vpe_ot.records import Record

STDIN = Path("-")
JSON_LINES = (".jsonl", ".ndjson", ".json")


def expand(paths: Sequence[Path]) -> list[Path]:
    """The paths, with each folder replaced by the text and JSON Lines files below it."""
    files = []
    for path in paths:
        if path.is_dir():
            below = sorted(file for file in path.rglob("*") if file.is_file())
            files += [file for file in below if file.suffix.lower() in (".txt", ".jsonl")]
        elif path == STDIN or path.exists():
            files.append(path)
        else:
            raise InputError(f"{path}: no such file. Check its name and folder.")
    return files


def read_records(path: Path, *, corpus: bool = False) -> Iterator[Record]:
    """The records of a JSON Lines file, or a plain text file as one record.

    A `corpus` is JSON Lines whatever its name. So is a pipe that starts with `{"`.
    """
    name = "stdin" if path == STDIN else str(path)
    text = decode(sys.stdin.buffer.read() if path == STDIN else path.read_bytes(), name)
    piped_json = not path.suffix and re.match(r'\s*\{\s*"', text)
    if corpus or piped_json or path.suffix.lower() in JSON_LINES:
        yield from parse_records(io.StringIO(text, newline=None), name)
    elif text:
        yield Record(text, fields={"id": name}, source=name, is_whole_file=True)


def read_corpus(paths: Sequence[Path], split: str | None, default: str) -> list[Record]:
    """The records of `split`, or `all`. If none is named: `default`, and records with no split."""
    records = [record for path in expand(paths) for record in read_records(path, corpus=True)]
    wanted = [split] if split else [default, None]
    chosen = [
        record for record in records if split == "all" or record.fields.get("split") in wanted
    ]
    if records and not chosen:
        present = sorted({record.fields.get("split") or "all" for record in records})
        raise InputError(
            f"{', '.join(map(str, paths))}: no record is in the split {split or default!r}. "
            f"Give --split with one of: {', '.join(present)}."
        )
    return chosen


def decode(content: bytes, name: str) -> str:
    # Terminal escapes and runs of symbols are legitimate text, so no amount of "mess" disqualifies.
    # Nor is it a reason to read valid UTF-8 as something else.
    matches = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    match = max(matches, key=lambda match: match.encoding == "utf_8", default=None)
    if match is None or "\0" in str(match):
        raise InputError(f"{name}: not plain text. Save it as a UTF-8 text file.")
    return str(match)


@contextmanager
def atomic_write(path: Path) -> Iterator[TextIO]:
    """A stream that becomes `path` only if the block ends well."""
    if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    target = path.resolve()
    if not target.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist. Create it first.")
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("x", encoding="utf-8", newline="") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
