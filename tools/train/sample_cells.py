"""What a specimen page's small grids hold: any script, and all that is no letter."""

import string

from numpy.random import Generator

from sopaletras.ocr.tokens import DIGRAPHS
from sopaletras.values.alphabets import ALPHABETS
from tools.synth.layout.kit import Kit
from tools.synth.texts.words import pick, weighted

SIDE = 6  # cells
SCRIPTS = {
    "latin": 70,
    "digits": 5,
    "greek": 7,
    "cyrillic": 9,
    "foreign": 3,
    "syllables": 4,
}
# Under the subset of a font that has them.
FOREIGN = {
    "hebrew": "אבגדהזחטכלמנעפצקרשת",
    "arabic": "بتثجحخدذسشصضطعغفقكلمني",
    "thai": "กขคงจฉชญดตถทนบปผพฟมยรลวสห",
    "devanagari": "कखगघचछजझटडणतथदधनपफबभमयरलवशसह",
    "japanese": "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふほまみむめもやゆよらりるれわ"
    "アイウカキサシタナハマ山川木水火金学校犬猫花魚",
    "korean": "가나다라마바사아자차카타파하고기도리무보소우주학교물산강한글",
    "latin": "ԱԲԳԴԵԶԹԺԽԾԿՀՁՂՃՄՆՇՉՊՋՎՐՑՔაბგდევზთკლმნჟრტფქღყშჩცძწჭხჯ",
}
CLUSTERS = "CH LL RR QU GU BR CR DR GR PR TR BL CL PL"
ONSETS = [*"BCDFGHJLMNÑPRSTVYZ", "", *CLUSTERS.split()]
WILDCARDS = "○○○◦●*★☆__□?"
SIGNS = "#@&%+=-,:;<>"
SMALL_PRINT = 5  # letters, from which a cell's text is set small


def sample_cells(rng: Generator) -> tuple[str, list[list[str]]]:
    """The subset that a font needs for them, and the cells' texts."""
    script = weighted(rng, SCRIPTS)
    subset, usual, special = _letters(rng, script)
    if rng.random() < 0.25:
        usual = [text.lower() for text in usual]
        finals = ALPHABETS[script].finals * 3 if script in ALPHABETS else ""
        special = [*(text.lower() for text in special if text != "İ"), *finals]
    pairs = [pick(rng, (str, str.title))(own) for own in (*DIGRAPHS, "IJ", "LL")]
    pairs = [own.lower() for own in pairs] if usual[0].islower() else pairs
    wildcards = WILDCARDS.lstrip("○") if usual[0].islower() else WILDCARDS
    kinds = {
        tuple(usual): 1,
        tuple(special or usual[:1]): pick(rng, (0.02, 0.05, 0.1, 0.6)),
        ("",): 0.025,
        tuple(_junk(rng) for _ in range(4)): 0.035,
        (pick(rng, wildcards),): 0.4 * (rng.random() < 0.06),
        tuple(pairs): 0.25 * (script == "latin" and rng.random() < 0.12),
    }
    return subset, [
        [pick(rng, weighted(rng, kinds)) for _ in range(SIDE)] for _ in range(SIDE)
    ]


def _letters(rng: Generator, script: str) -> tuple[str, list[str], list[str]]:
    """The subset, the usual texts, and the special ones."""
    if script == "foreign":
        subset = pick(rng, list(FOREIGN))
        return subset, list(FOREIGN[subset]), []
    if script == "digits":
        return "latin", list(string.digits), []
    if script == "syllables":
        endings = [pick(rng, "NRSLMZI") * (rng.random() < 0.25) for _ in range(30)]
        return (
            "latin",
            [pick(rng, ONSETS) + pick(rng, "AEIOU") + own for own in endings],
            [],
        )
    alphabet = ALPHABETS[script]
    if script != "latin":
        return script, list(alphabet.basic), list(alphabet.special)
    rare = alphabet.special * (rng.random() < 0.6)
    special = "ÑÑÑÑÑÑÑÑÑÁÉÍÓÚÁÉÍÓÚÜÄÖßßØÆ" + rare
    return (
        "latin-ext" if rare else "latin",
        list(alphabet.basic + "IONQDGEA"),
        list(special),
    )


def _junk(rng: Generator) -> str:
    """A picture, a sign, a number of a calendar, or a word of small print."""
    word = "".join(rng.choice(list(string.ascii_letters), SMALL_PRINT))
    return pick(
        rng,
        (
            *rng.choice(list(Kit.ICONS), 2),
            pick(rng, SIGNS),
            str(rng.integers(10, 99)),
            word,
        ),
    )
