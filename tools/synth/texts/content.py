"""What one puzzle says: its title, its grid, its list, and a setter's faults."""

import re
import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from numpy.random import Generator

from sopaletras.classroom.setter.levels import LEVELS
from sopaletras.solver.conventions import as_printed
from sopaletras.values import NO_CELL, WILDCARD, Place
from sopaletras.values.alphabets import ALPHABETS
from sopaletras.values.letters import capitals, fold
from tools.synth.texts import puzzle
from tools.synth.texts.puzzle import ANY_WAY, SHAPES, Truth, make_puzzle
from tools.synth.texts.wording import Pair, Twists, rare_word, twisted_words, with_slips
from tools.synth.texts.words import (
    DATA,
    OWN_LANGUAGES,
    SCRIPTS,
    common_words,
    phrase,
    pick,
    shuffled,
    themes,
    weighted,
)

VARIANTS = ("bent", "wildcards", "syllables", "digraphs")
# Words of a page's other print, which its grid may spell too.
LURES = "AND THE NE SE SW WORD NAME FIND LAS SOPA ALL CAN FUN ONE PLAY HINT HOME"
WORDED = ("usual", "round")  # the kinds of grid whose list is like any other
PARTED = ("run-on", "row", "chips", "captions")  # lists that show where an entry ends


class Lettering(NamedTuple):
    filler: Sequence[str]
    spell: Callable[[str], Sequence[str]]  # cuts a word into cells
    neighbours: str = "straight"  # where a word's next cell may be
    spelt_out: bool = False  # Ä is AE


@dataclass(frozen=True)
class Content:
    truth: Truth
    form: str  # of its list
    title: str
    theme: str
    words: list[str]  # as printed, with those that the grid lacks
    translations: list[str]
    neighbours: str = "straight"
    spelt_out: bool = False
    number: int = 0  # on its page


def make_content(
    rng: Generator, lang: str, form: str, variant: str, small: bool, twists: Twists
) -> Content:
    theme = pick(rng, list(themes(lang)))
    title = phrase(rng, lang, "titles", theme=theme, word="\0")
    others = [pair for own in themes(lang).values() for pair in own]
    pairs = shuffled(rng, themes(lang)[theme]) + shuffled(rng, others)
    pairs = twisted_words(rng, lang, pairs, twists)
    count = _word_count(rng, form)
    count = min(count, 8) if small or variant == "syllables" else count
    size, shape = _grid_size(rng, count), "rectangle"
    kind = _kind(rng, form) if not variant and lang in OWN_LANGUAGES else "other"
    if kind == "usual" and not small and rng.random() < 0.2:
        shape, size = pick(rng, SHAPES), (size[0] + 4 | 1, size[1] + 4 | 1)
    filler, spell, neighbours, spelt_out = _letters(rng, lang, variant)
    pairs = pairs[: 2 * count + 60]
    if kind in ("few", "digits"):
        pairs, filler = _of_few_signs(rng, kind)
    elif kind == "sparse":
        filler, size = NO_CELL, (min(size[0], 13), min(size[1], 13))
    elif variant == "syllables":
        size = (int(rng.integers(6, 10)),) * 2
        pairs = [pair for pair in pairs if len(spell(pair[0])) > 2]
    pairs = _distinct(rng, pairs, short_share=1 if "small words" in twists else 0.3)
    wanted, spare = pairs[:count], pairs[count : count + 6]

    words = [word for word, _ in wanted] + _unlisted(rng, lang, title, kind, twists)
    level = pick(rng, (ANY_WAY, ANY_WAY, *LEVELS.values()))
    truth = make_puzzle(rng, size, words, lang, shape, filler, spell, neighbours, level)
    hidden = [pair for pair in wanted if pair[0] in truth.words]
    if not hidden or (kind == "sparse" and len(hidden) < 8):
        return make_content(rng, lang, form, variant, small, twists)
    truth = replace(truth, words={word: truth.words[word] for word, _ in hidden})
    truth = _finished(rng, truth, kind, variant)

    hidden.sort(key=pick(rng, (lambda pair: fold(pair[0]), lambda _: 0)))
    if "halves" in twists and kind == "usual" and form in PARTED:
        truth, hidden = _with_halves(truth, hidden)
    listed = _with_faults(rng, hidden, spare, form) if kind in WORDED else hidden
    listed = (
        with_slips(rng, listed) if "slips" in twists and kind == "usual" else listed
    )
    words, translations = map(list, zip(*listed, strict=True))
    printed = _in_one_case(rng, words, form)
    names = dict(zip(words, printed, strict=True))
    places = {names[word]: truth.words[word] for word in words if word in truth.words}
    title = title.replace("\0", pick(rng, printed).lower())
    title = pick(rng, (str, str.upper, str.title))(title)
    truth = replace(truth, words=places)
    return Content(
        truth, form, title, theme, printed, translations, neighbours, spelt_out
    )


def _unlisted(
    rng: Generator, lang: str, title: str, kind: str, twists: Twists
) -> list[str]:
    """Words that the grid holds, and the list does not."""
    offered = (*filter(str.isalpha, title.split()), *shuffled(rng, LURES.split())[:3])
    words = [lure for lure in offered if kind in WORDED and rng.random() < 0.15]
    if "bonus" in twists and kind == "usual":
        words += [rare_word(rng, lang) for _ in range(rng.integers(1, 6))]
    return words


def _word_count(rng: Generator, form: str) -> int:
    long = rng.integers(50, 125)
    columns = pick(rng, (rng.integers(3, 16), rng.integers(8, 32)))
    other = rng.integers(5, 13)
    counts = {"long": long, "single": 1, "columns": columns, "wrapped": columns}
    return int(counts.get(form, other))


def _grid_size(rng: Generator, count: int) -> tuple[int, int]:
    cells_a_word = rng.uniform(11, 22)
    least = rng.integers(6, 12)
    rows = int(min(max((count * cells_a_word) ** 0.5, least), 40))
    return rows, int(rows * pick(rng, (1, 1, 1, rng.uniform(0.8, 1.4))))


def _kind(rng: Generator, form: str) -> str:
    """A grid may have few letters, digits, a row of round letters, or no filler."""
    odd = {"few": 14 * (form == "single"), "digits": 0.5 * (form == "columns")}
    return weighted(rng, {"usual": 20, **odd, "round": 0.4, "sparse": 0.9})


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
    cases = (capitals, capitals, str.lower, str.title, str.capitalize)
    case = capitals if form == "capitals" else pick(rng, cases)
    if case is not capitals:
        words = [word.replace("İ", "i") for word in words]
    return [case(word).replace("ẞ", "ß") for word in words]


def _letters(rng: Generator, lang: str, variant: str) -> Lettering:
    neighbours = pick(rng, ("sides", "touching")) if variant == "bent" else "straight"
    if variant == "syllables":
        parts = (part for word in common_words(lang) for part in puzzle.syllables(word))
        return Lettering([part for part in parts if len(part) > 1], puzzle.syllables)
    if variant == "digraphs":
        pairs = ("IJ",) if lang == "nl" else ("CH", "LL", "QU")
        return Lettering([*string.ascii_uppercase, *pairs], puzzle.digraphs)
    if lang in OWN_LANGUAGES:
        special = pick(rng, ("Ñ", "Ñ", "ÑÁÉÍÓÚ", "")) * (lang == "es")
    else:
        is_printed = lang in SCRIPTS or rng.random() < 0.65
        special = capitals(DATA["languages"][lang][0]) * is_printed
    spelt_out = lang in ("de", "da") and not special and rng.random() < 0.7
    filler = ALPHABETS[SCRIPTS.get(lang, "latin")].basic + special
    spell = partial(as_printed, printed=filler, spelt_out=spelt_out)
    if rng.random() < 0.5:
        filler += fold("".join(map(spell, common_words(lang)[:30])))
    return Lettering(filler, spell, neighbours, spelt_out)


def _finished(rng: Generator, truth: Truth, kind: str, variant: str) -> Truth:
    rows = list(truth.rows)
    if variant == "wildcards":
        rows = [re.sub("[AEIOUÁÉÍÓÚ]", WILDCARD, row) for row in rows]
    elif kind == "round":
        used = {cell for place in truth.words.values() for cell in place.cells}
        edge = pick(rng, (0, len(rows) - 1))
        rows[edge] = "".join(
            old if (edge + 1, at) in used else pick(rng, "OOOODDQCV")
            for at, old in enumerate(rows[edge], 1)
        )
    return replace(truth, rows=tuple(rows))


def _with_halves(truth: Truth, hidden: list[Pair]) -> tuple[Truth, list[Pair]]:
    """An entry of two words becomes two entries, which the grid spells in a row."""
    for at, (entry, other) in enumerate(hidden):
        halves, cells = entry.split(), truth.words[entry].cells
        if len(halves) == 2 and min(map(len, halves)) > 2:
            cut = len(fold(halves[0]))
            places = map(Place.through, (cells[:cut], cells[cut:]))
            words = truth.words | dict(zip(halves, places, strict=True))
            pairs = [*hidden[:at], *((own, other) for own in halves), *hidden[at + 1 :]]
            if len({fold(word) for word, _ in pairs}) == len(pairs):
                return replace(truth, words=words), pairs
    return truth, hidden


def _with_faults(
    rng: Generator, hidden: list[Pair], spare: list[Pair], form: str
) -> list[Pair]:
    """Entries that the grid lacks, and misprints."""
    odds = {"": 60, "one": 10, "first": 4, "last": 6, "several": 6, "end": 4, "most": 4}
    odds |= {"misprint": 4} | ({"all": 1.2, "column": 8} if form == "columns" else {})
    fault = weighted(rng, odds)
    if form == "single" or len(spare) < 6 or len(hidden) < 4:
        return hidden
    if fault == "column":  # about one, at either end
        height = int(rng.integers(3, 7))
        whole = hidden[: height * max(len(hidden) // height, 1)][: 4 * height]
        return pick(rng, (whole + spare[:height],) * 2 + (spare[:height] + whole,))
    listed = {"most": hidden[:2], "all": []}.get(fault, hidden).copy()
    counts = {"": 0, "misprint": 0, "several": 3, "end": 3, "all": 6}
    for pair in spare[: (counts | {"most": rng.integers(3, 7)}).get(fault, 1)]:
        ends = {"first": 0, "last": len(listed), "end": len(listed)}
        listed.insert(ends.get(fault, rng.integers(len(listed) + 1)), pair)
    word, translation = listed[at := int(rng.integers(len(listed)))]
    if fault == "misprint" and len(word) > 4 and word.isalpha():
        cut = int(rng.integers(1, len(word) - 1))
        slip = pick(rng, ("", word[cut] * 2, pick(rng, "aeiourstn")))
        listed[at] = (word[:cut] + slip + word[cut + 1 :], translation)
    return listed
