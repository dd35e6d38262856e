"""What one puzzle of a worksheet says: its grid, its list, and the faults that a setter
leaves in them.
"""

import string
from dataclasses import dataclass, replace

from numpy.random import Generator

from sopaletras.solver.conventions import as_printed
from sopaletras.values import NO_CELL, WILDCARD
from sopaletras.values.alphabets import ALPHABETS
from sopaletras.values.letters import capitals, fold
from tools.synth.puzzle import SHAPES, Truth, digraphs, make_puzzle, syllables
from tools.synth.sheets.wording import rare_word, twisted_words, with_slips
from tools.synth.words import (
    DATA,
    OWN_LANGUAGES,
    SCRIPTS,
    common_words,
    pick,
    shuffled,
    themes,
    weighted,
)

VARIANTS = ("bent", "wildcards", "syllables", "digraphs")
LURES = (
    "AND",
    "THE",
    "NE",
    "SE",
    "SW",
    "WORD",
    "NAME",
    "FIND",
    "LAS",
    "SOPA",
    "ALL",
    "CAN",
    "FUN",
    "ONE",
)

Pair = tuple[str, str]  # a word and its translation


@dataclass(frozen=True)
class Content:
    truth: Truth
    theme: str
    words: list[str]  # as printed, with those that the grid lacks
    translations: list[str]
    neighbours: str = "straight"
    spelt_out: bool = False


def make_content(
    rng: Generator,
    lang: str,
    form: str,
    variant: str = "",
    small: bool = False,
    lures: tuple[str, ...] = (),
    twists: frozenset[str] = frozenset(),
) -> Content:
    """`lures` are words of the page's other print, which the grid may spell too."""
    theme = pick(rng, list(themes(lang)))
    pairs = shuffled(rng, themes(lang)[theme]) + shuffled(
        rng, [pair for own in themes(lang).values() for pair in own]
    )
    pairs = twisted_words(rng, lang, pairs, twists)
    count = _word_count(rng, form)
    count = min(count, 8) if small or variant == "syllables" else count
    size = _grid_size(rng, count)
    is_plain = not variant and lang in OWN_LANGUAGES
    kind = _odd_kind(rng, form) if is_plain else ""
    is_usual = is_plain and not kind
    has_usual_words = is_plain and kind in ("", "round")
    shape = "rectangle"
    if is_usual and not small and rng.random() < 0.2:
        shape, size = pick(rng, SHAPES), (size[0] + 4 | 1, size[1] + 4 | 1)
    filler, spell, neighbours, spelt_out = _letters(rng, lang, variant)
    if kind in ("few", "digits"):
        pairs, filler = _of_few_signs(rng, kind)
    elif kind == "sparse":
        filler, size = NO_CELL, (min(size[0], 13), min(size[1], 13))
    elif variant == "syllables":
        size = (int(rng.integers(6, 10)),) * 2
    pairs = [
        pair
        for pair in pairs[: 2 * count + 60]
        if variant != "syllables" or len(spell(pair[0])) > 2
    ]
    pairs = _distinct(rng, pairs, short_share=1 if "small words" in twists else 0.3)
    wanted, spare = pairs[:count], pairs[count : count + 6]

    offered = (*lures, *shuffled(rng, LURES)[:3])
    unlisted = [lure for lure in offered if has_usual_words and rng.random() < 0.15]
    if "bonus" in twists and is_usual:
        unlisted += [rare_word(rng, lang) for _ in range(rng.integers(1, 6))]
    words = [*(word for word, _ in wanted), *unlisted]
    truth = make_puzzle(rng, size, words, lang, shape, filler, spell, neighbours)
    hidden = [pair for pair in wanted if pair[0] in truth.words]
    if not hidden or (kind == "sparse" and len(hidden) < 8):
        return make_content(rng, lang, form, variant, small, twists=twists)
    truth = _finished(
        rng,
        replace(truth, words={word: truth.words[word] for word, _ in hidden}),
        kind,
        variant,
    )

    hidden.sort(key=pick(rng, (lambda pair: fold(pair[0]), lambda _: 0)))
    listed = _with_faults(rng, hidden, spare, form) if has_usual_words else hidden
    listed = with_slips(rng, listed) if "slips" in twists and is_usual else listed
    printed = _in_one_case(rng, [word for word, _ in listed], form)
    places = {
        text: truth.words[word]
        for text, (word, _) in zip(printed, listed, strict=True)
        if word in truth.words
    }
    return Content(
        replace(truth, words=places),
        theme,
        printed,
        [other for _, other in listed],
        neighbours,
        spelt_out,
    )


def _word_count(rng: Generator, form: str) -> int:
    long = rng.integers(50, 125)
    columns = pick(rng, (rng.integers(3, 16), rng.integers(8, 32)))
    other = rng.integers(5, 13)
    return int({"long": long, "single": 1, "columns": columns}.get(form, other))


def _grid_size(rng: Generator, count: int) -> tuple[int, int]:
    cells_a_word = rng.uniform(11, 22)
    least = rng.integers(6, 12)
    rows = int(min(max((count * cells_a_word) ** 0.5, least), 40))
    return rows, int(rows * pick(rng, (1, 1, 1, rng.uniform(0.8, 1.4))))


def _odd_kind(rng: Generator, form: str) -> str:
    """A grid of a few letters, of digits, with a row of round letters or with no
    filler.

    Most are none of these.
    """
    few, digits = 14 * (form == "single"), 0.5 * (form == "columns")
    return weighted(
        rng, {"": 20, "few": few, "digits": digits, "round": 0.4, "sparse": 0.9}
    )


def _of_few_signs(rng: Generator, kind: str) -> tuple[list[Pair], str]:
    """The entries and the filler."""
    if kind == "few":
        word = pick(
            rng, ("fox", "dog", "cat", "sol", "oso", "bee", "moon", "pan", "owl", "luz")
        )
        return [(word, word)], word.upper()
    digits = pick(rng, ("01", string.digits, string.digits))
    numbers = [
        "".join(rng.choice(list(digits), rng.integers(5, 8) + (digits == "01")))
        for _ in range(40)
    ]
    return [(number, number) for number in numbers], digits


def _distinct(rng: Generator, pairs: list[Pair], short_share: float) -> list[Pair]:
    """Of the words of one or two letters, only that share is kept."""
    kept = [
        pair for pair in pairs if len(fold(pair[0])) > 2 or rng.random() < short_share
    ]
    return list({fold(word): (word, other) for word, other in kept}.values())


def _in_one_case(rng: Generator, words: list[str], form: str) -> list[str]:
    case = (
        capitals
        if form == "capitals"
        else pick(rng, (capitals, capitals, str.lower, str.title, str.capitalize))
    )
    if case is not capitals:
        words = [word.replace("İ", "i") for word in words]
    return [case(word).replace("ẞ", "ß") for word in words]


def _letters(rng: Generator, lang: str, variant: str):
    """The filler, how a word is cut into cells, where its next cell may be, and whether
    Ä is AE.
    """
    neighbours = pick(rng, ("sides", "touching")) if variant == "bent" else "straight"
    if variant == "syllables":
        return (
            [
                part
                for word in common_words(lang)
                for part in syllables(word)
                if len(part) > 1
            ],
            syllables,
            neighbours,
            False,
        )
    if variant == "digraphs":
        return (
            [
                *string.ascii_uppercase,
                *(("IJ",) if lang == "nl" else ("CH", "LL", "QU")),
            ],
            digraphs,
            neighbours,
            False,
        )
    special = (
        capitals(DATA["languages"][lang][0])
        if lang not in OWN_LANGUAGES
        else pick(rng, ("Ñ", "Ñ", "ÑÁÉÍÓÚ", "")) * (lang == "es")
    )
    basic = ALPHABETS[SCRIPTS.get(lang, "latin")].basic
    special = (
        special if lang in (*OWN_LANGUAGES, *SCRIPTS) or rng.random() < 0.65 else ""
    )
    spelt_out = lang in ("de", "da") and not special and rng.random() < 0.7
    filler = (
        basic
        + special
        + fold(
            "".join(
                as_printed(word, special + basic, spelt_out=False)
                for word in common_words(lang)[:30]
            )
        )
        * (rng.random() < 0.5)
    )
    return (
        filler,
        lambda word: as_printed(word, special + basic, spelt_out=spelt_out),
        neighbours,
        spelt_out,
    )


def _finished(rng: Generator, truth: Truth, kind: str, variant: str) -> Truth:
    rows = list(truth.rows)
    if variant == "wildcards":
        rows = [
            row.translate(str.maketrans(dict.fromkeys("AEIOUÁÉÍÓÚ", WILDCARD)))
            for row in rows
        ]
    elif kind == "round":
        used, edge = (
            {cell for place in truth.words.values() for cell in place.cells},
            pick(rng, (0, len(rows) - 1)),
        )
        rows[edge] = "".join(
            old if (edge + 1, at) in used else pick(rng, "OOOODDQCV")
            for at, old in enumerate(rows[edge], 1)
        )
    return replace(truth, rows=tuple(rows))


def _with_faults(
    rng: Generator,
    hidden: list[tuple[str, str]],
    spare: list[tuple[str, str]],
    form: str,
) -> list[tuple[str, str]]:
    """Entries that the grid lacks, and misprints."""
    fault = weighted(
        rng,
        {
            "": 60,
            "one": 10,
            "first": 4,
            "last": 6,
            "several": 6,
            "end": 4,
            "most": 4,
            "misprint": 4,
            "all": 1.2 * (form == "columns"),
            "column": 8 * (form == "columns"),
        },
    )
    if form == "single" or len(spare) < 6 or len(hidden) < 4:
        return hidden
    if fault == "column":  # about one, at either end
        height = int(rng.integers(3, 7))
        parts = [
            hidden[: height * max(len(hidden) // height, 1)][: 4 * height],
            spare[:height],
        ]
        return [pair for part in parts[:: pick(rng, (1, 1, -1))] for pair in part]
    listed = {"most": hidden[:2], "all": []}.get(fault, hidden).copy()
    for pair in spare[
        : {
            "": 0,
            "misprint": 0,
            "several": 3,
            "end": 3,
            "most": rng.integers(3, 7),
            "all": 6,
        }.get(fault, 1)
    ]:
        listed.insert(
            {"first": 0, "last": len(listed), "end": len(listed)}.get(
                fault, rng.integers(len(listed) + 1)
            ),
            pair,
        )
    at = int(rng.integers(len(listed)))
    if fault == "misprint" and len(word := listed[at][0]) > 4 and word.isalpha():
        cut = int(rng.integers(1, len(word) - 1))
        listed[at] = (
            word[:cut]
            + pick(rng, ("", word[cut] * 2, pick(rng, "aeiourstn")))
            + word[cut + 1 :],
            listed[at][1],
        )
    return listed
