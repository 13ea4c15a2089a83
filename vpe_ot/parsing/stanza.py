"""Stanza's tokenizer, tagger and constituency parser."""

import io
import logging
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from typing import Any

from vpe_ot.errors import InputError
from vpe_ot.parsing.brackets import parse_of
from vpe_ot.parsing.parser import Parse
from vpe_ot.text.sentences import Sentence, pieces, split_turns
from vpe_ot.text.words import Word, plain_spellings, split_words

PROCESSORS = "tokenize,pos,constituency"
"""Stanza adds `mwt`, which splits contractions, where the tokenizer needs it."""

_ONE_AT_A_TIME = threading.Lock()
"""Silencing Stanza changes settings that all threads share."""


class StanzaParser:
    """`models` is one of Stanza's English packages, or a folder that holds `resources.json`."""

    def __init__(self, models: str | None = None) -> None:
        try:
            from stanza import Document
        except ImportError as error:
            fix = 'In the checkout, run: pip install ".[stanza]"'
            raise InputError(f"Cannot import Stanza ({_brief(error)}). {fix}") from error
        self._document = Document

        package, folder = models or "default", None
        if models and (Path(models).is_dir() or Path(models).name != models):
            package, folder = "default", Path(models).expanduser().resolve()
        self._pipeline = _load(package, folder)
        self.name = f"stanza:{folder.name if folder else package}".removesuffix(":default")

    def split(self, text: str) -> list[Sentence]:
        return [
            Sentence(tuple(piece), paragraph, speaker)
            for paragraph, (start, end, speaker) in enumerate(split_turns(text))
            for words in self._sentences(text, start, end)
            for piece in pieces(words)
        ]

    def parse(self, words: Sequence[str]) -> Parse:
        if not words:
            return Parse([], [])
        # Stanza's models read `"` and round brackets as they are written, so nothing is escaped.
        document = self._document([[{"id": n, "text": word} for n, word in enumerate(words, 1)]])
        [sentence] = document.sentences
        with _quietly():
            self._pipeline(document, processors="pos")
            tags = [word.xpos for word in sentence.words]  # A tree may hold universal tags instead.
            try:
                self._pipeline(document, processors="constituency")
            except AssertionError:  # How it ends when the parser gives up on a sentence.
                return Parse(tags, [])
        tree = parse_of(sentence.constituency, lambda node: node.label, lambda node: node.children)
        return Parse(tags, tree.brackets)

    def _sentences(self, text: str, start: int, end: int) -> Iterator[list[Word]]:
        ours = {(word.start, word.end): word for word in split_words(text, start, end)}
        if not ours:
            return
        with _quietly():
            document = self._pipeline(text[start:end], processors="tokenize")
        for sentence in document.sentences:
            spans = [span for token in sentence.tokens for span in _spans(token, text, start)]
            if not spans:
                continue
            plain = plain_spellings([" ".join(text[a:b].split()) for a, b in spans])
            # Our own word is spelt in context: it tells a possessive from a closing quotation mark.
            yield [
                ours.get(span) or Word(*span, spelling, spelling.lower())
                for span, spelling in zip(spans, plain, strict=True)
            ]


def _spans(token: Any, text: str, offset: int) -> list[tuple[int, int]]:
    """Where the words of one of Stanza's tokens are written, less emoji and emphasis marks."""
    if any(word.start_char is None for word in token.words):
        # Its words do not spell the token, as with *won't* and *will* + *not*.
        words = split_words(text, offset + token.start_char, offset + token.end_char)
        return [(word.start, word.end) for word in words]
    parts = [split_words(text, offset + w.start_char, offset + w.end_char) for w in token.words]
    return [(part[0].start, part[-1].end) for part in parts if part]


def _load(package: str, folder: Path | None) -> Any:
    from stanza import Pipeline
    from stanza.resources.common import DEFAULT_MODEL_DIR

    place = str(folder or DEFAULT_MODEL_DIR)
    try:
        with _quietly(), _offline(), redirect_stderr(io.StringIO()):
            _check_package(package, place)
            return Pipeline("en", place, package, PROCESSORS, download_method=None)
    except InputError:
        raise
    except Exception as error:  # A missing or damaged model can raise nearly anything.
        # Unlike `stanza.download`, a pipeline also fetches the transformer that a package needs.
        options = f"package={package!r}"
        if folder:
            options = f"dir={folder.as_posix()!r}, download_method='reuse_resources'"
        code = f"import stanza; stanza.Pipeline('en', {options}, processors={PROCESSORS!r})"
        raise InputError(
            f"Cannot load Stanza's English models from {place} ({_brief(error)}). "
            f'To download them, run: python -c "{code}"'
        ) from error


def _check_package(package: str, folder: str) -> None:
    """Stanza would load as much as the package has, and most have no constituency parser."""
    from stanza.resources.common import load_resources_json

    packages = load_resources_json(folder).get("en", {}).get("packages", {})
    usable = [name for name, models in packages.items() if {*PROCESSORS.split(",")} <= {*models}]
    if package not in usable:
        raise InputError(
            f"{Path(folder, 'resources.json')} lists no English package {package!r} with a "
            "tokenizer, a tagger and a constituency parser. "
            + (f"Give a folder, or one of: {', '.join(usable)}" if usable else "Add one to it.")
        )


def _brief(error: Exception) -> str:
    """The first sentence of an error, without Stanza's own advice."""
    return str(error).split("\n")[0].split(". ")[0].split("  ")[0] or type(error).__name__


@contextmanager
def _quietly() -> Iterator[None]:
    with _ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
        disabled = logging.root.manager.disable
        logging.disable()
        try:
            yield
        finally:
            logging.disable(disabled)


@contextmanager
def _offline() -> Iterator[None]:
    """Stanza fetches the base of a fine-tuned transformer even when told to download nothing."""
    from huggingface_hub import constants

    before, constants.HF_HUB_OFFLINE = constants.HF_HUB_OFFLINE, True
    try:
        yield
    finally:
        constants.HF_HUB_OFFLINE = before
