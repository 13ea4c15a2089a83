"""Labelled records from marked-up text: `It might have [rained]; only it {did} not.`"""

import re

from vpe_ot.parsing.embedded import EmbeddedParser
from vpe_ot.records import Ellipsis, Record, Span
from vpe_ot.rules.tableaux import labelled_cases


def record(marked, **fields):
    """One case: its trigger in braces, and each piece of its antecedent in square brackets."""
    text = re.sub(r"[][{}]", "", marked)
    spans = {"[": [], "{": []}
    for count, match in enumerate(re.finditer(r"[\[{](.*?)[]}]", marked, re.DOTALL)):
        start = match.start() - 2 * count
        spans[match[0][0]].append(Span.of(text, start, start + len(match[1])))
    [trigger] = spans["{"]
    return Record(text, (Ellipsis(trigger=trigger, antecedent=tuple(spans["["]), **fields),))


def labelled(marked, **fields):
    [case] = labelled_cases(record(marked, **fields), EmbeddedParser())
    return case
