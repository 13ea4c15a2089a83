"""The closed classes of English words that more than one stage needs, in plain spelling."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DO = word_set("do does did done doing dost doth didst")
BE = word_set("be am is are was were been being art wast wert 'm 're 's")
HAVE = word_set("have has had having hast hath hadst 've")
MODALS = word_set(
    "can could may might must shall should will would ought need dare 'll 'd "
    "canst wilt shalt couldst wouldst shouldst"
)
AUXILIARY_CLASSES = {"do": DO, "be": BE, "have": HAVE, "modal": MODALS, "to": word_set("to")}
AUXILIARIES = DO | BE | HAVE | MODALS | {"to"}

NEGATIONS = word_set("not never no nobody nothing none neither nor hardly scarcely rarely seldom")
SUBJECT_PRONOUNS = word_set("i you he she it we they thou ye there")
SAYING = word_set(
    "say says said saying ask asks asked answer answers answered reply replies replied cry cries "
    "cried shout shouts shouted whisper whispers whispered exclaim exclaims exclaimed add adds "
    "added mutter mutters muttered murmur murmured demanded inquired enquired retorted snapped "
    "yelled screamed called continued repeated remarked explained insisted declared sighed quoth"
)
TIMES = word_set(
    "now then today yesterday tomorrow tonight ago before earlier later once year years month "
    "months week weeks day days night morning evening time century when monday tuesday wednesday "
    "thursday friday saturday sunday"
)
FILLERS = word_set("uh um er erm")
DEGREE_WORDS = word_set("more less fewer as so too much many far even quite")


def auxiliary_class(word: str) -> str | None:
    return next((name for name, forms in AUXILIARY_CLASSES.items() if word in forms), None)
