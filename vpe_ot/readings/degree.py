"""Take the degree out of a comparative: *older than he is [old]*."""

from vpe_ot.readings.draft import Draft, Source, replaced
from vpe_ot.readings.inflection import article, positive


def drop_degree(source: Source, draft: Draft) -> Draft:
    if source.case.comparison is None:
        return draft
    _, degree, measure = source.case.comparison
    plain = [
        replaced(item, positive(source.word(item), source.tag(item)))
        if item.position == degree and source.tag(item) in ("JJR", "RBR")
        else item
        for item in draft
        if item.position not in measure or item.position == source.head
    ]
    for index, item in enumerate(plain):
        if source.word(item) not in ("a", "an"):
            continue
        if index and measure and plain[index - 1].position == measure.stop:  # *as big a fool*
            index -= 1
            plain.insert(index, plain.pop(index + 1))
        elif item.position != measure.start - 1 or item is plain[-1]:
            continue
        plain[index] = replaced(item, article(plain[index + 1].text))
    return plain
