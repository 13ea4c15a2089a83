"""Take the degree out of a comparative: *older than he is [old]*."""

from vpe_ot.readings.draft import Draft, Source, replaced
from vpe_ot.readings.inflection import positive


def drop_degree(source: Source, draft: Draft) -> Draft:
    if source.case.comparison is None:
        return draft
    _, degree, measure = source.case.comparison
    plain: Draft = []
    for item in draft:
        if item.position in measure and item.position != source.head:
            continue
        if item.position == degree and source.tag(item) in ("JJR", "RBR"):
            item = replaced(item, positive(source.word(item), source.tag(item)))
        if (
            plain
            and plain[-1].position == measure.start - 1
            and source.word(plain[-1]) in ("a", "an")
        ):
            plain[-1] = replaced(plain[-1], "an" if item.text[0].lower() in "aeiou" else "a")
        plain.append(item)
    return plain
