"""What one puzzle of a worksheet says: its grid, its list, and the faults that a setter leaves in them."""

import string
from dataclasses import dataclass, replace

from numpy.random import Generator

from sopaletras.solver.conventions import as_printed
from sopaletras.values import NO_CELL, WILDCARD
from sopaletras.values.alphabets import ALPHABETS
from sopaletras.values.letters import capitals, fold
from tools.synth.puzzle import SHAPES, Truth, digraphs, make_puzzle, syllables
from tools.synth.sheets.wording import rare_word, twisted_words, with_slips
from tools.synth.words import DATA, OWN_LANGUAGES, SCRIPTS, common_words, pick, shuffled, themes, weighted

VARIANTS = ("bent", "wildcards", "syllables", "digraphs")
LURES = ("AND", "THE", "NE", "SE", "SW", "WORD", "NAME", "FIND", "LAS", "SOPA", "ALL", "CAN", "FUN", "ONE")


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
    pairs = shuffled(rng, themes(lang)[theme]) + shuffled(rng, [pair for own in themes(lang).values() for pair in own])
    pairs = twisted_words(rng, lang, pairs, twists)
    count = int(
        {
            "long": rng.integers(50, 125),
            "single": 1,
            "columns": pick(rng, (rng.integers(3, 16), rng.integers(8, 32))),
        }.get(form, rng.integers(5, 13))
    )
    count = min(count, 8) if small or variant == "syllables" else count
    side = int(min(max((count * rng.uniform(11, 22)) ** 0.5, rng.integers(6, 12)), 40))
    size = (side, int(side * pick(rng, (1, 1, 1, rng.uniform(0.8, 1.4)))))
    is_plain = not variant and lang in OWN_LANGUAGES
    kind = (
        weighted(
            rng,
            {"": 20, "few": 14 * (form == "single"), "digits": 0.5 * (form == "columns"), "round": 0.4, "sparse": 0.9},
        )
        if is_plain
        else ""
    )
    shape = pick(rng, SHAPES) if is_plain and not kind and not small and rng.random() < 0.2 else "rectangle"
    size = size if shape == "rectangle" else (size[0] + 4 | 1, size[1] + 4 | 1)
    filler, spell, neighbours, spelt_out = _letters(rng, lang, variant)
    if kind == "few":
        word = pick(rng, ("fox", "dog", "cat", "sol", "oso", "bee", "moon", "pan", "owl", "luz"))
        pairs, filler = [(word, word)], word.upper()
    elif kind == "digits":
        filler = pick(rng, ("01", string.digits, string.digits))
        pairs = [("".join(rng.choice(list(filler), rng.integers(5, 8) + (filler == "01"))),) * 2 for _ in range(40)]
    elif kind == "sparse":
        filler, size = NO_CELL, (min(size[0], 13), min(size[1], 13))
    elif variant == "syllables":
        size = (int(rng.integers(6, 10)),) * 2
    pairs = [pair for pair in pairs[: 2 * count + 60] if variant != "syllables" or len(spell(pair[0])) > 2]
    short_share = 1 if "small words" in twists else 0.3
    pairs = [pair for pair in pairs if len(fold(pair[0])) > 2 or rng.random() < short_share]
    pairs = list({fold(word): (word, other) for word, other in pairs}.values())[: count + 6]
    lures = tuple(
        lure
        for lure in (*lures, *shuffled(rng, LURES)[:3])
        if is_plain and kind in ("", "round") and rng.random() < 0.15
    )
    if "bonus" in twists and is_plain and not kind:  # words that are hidden and not listed
        lures += tuple(rare_word(rng, lang) for _ in range(rng.integers(1, 6)))
    truth = make_puzzle(
        rng, size, [*(word for word, _ in pairs[:count]), *lures], lang, shape, filler, spell, neighbours
    )
    hidden = [pair for pair in pairs[:count] if pair[0] in truth.words]
    if not hidden or (kind == "sparse" and len(hidden) < 8):
        return make_content(rng, lang, form, variant, small, twists=twists)
    truth = _finished(rng, replace(truth, words={word: truth.words[word] for word, _ in hidden}), kind, variant)
    hidden.sort(key=pick(rng, (lambda pair: fold(pair[0]), lambda _: 0)))
    listed = _with_faults(rng, hidden, pairs[count:], form) if is_plain and kind in ("", "round") else hidden
    listed = with_slips(rng, listed) if "slips" in twists and is_plain and not kind else listed
    case = capitals if form == "capitals" else pick(rng, (capitals, capitals, str.lower, str.title, str.capitalize))
    printed = [case(word if case is capitals else word.replace("İ", "i")).replace("ẞ", "ß") for word, _ in listed]
    places = {text: truth.words[word] for text, (word, _) in zip(printed, listed, strict=True) if word in truth.words}
    return Content(replace(truth, words=places), theme, printed, [other for _, other in listed], neighbours, spelt_out)


def _letters(rng: Generator, lang: str, variant: str):  # noqa: ANN202
    """The filler, how a word is cut into cells, where its next cell may be, and whether Ä is AE."""
    neighbours = pick(rng, ("sides", "touching")) if variant == "bent" else "straight"
    if variant == "syllables":
        return (
            [part for word in common_words(lang) for part in syllables(word) if len(part) > 1],
            syllables,
            neighbours,
            False,
        )
    if variant == "digraphs":
        return (
            [*string.ascii_uppercase, *(("IJ",) if lang == "nl" else ("CH", "LL", "QU"))],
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
    special = special if lang in (*OWN_LANGUAGES, *SCRIPTS) or rng.random() < 0.65 else ""
    spelt_out = lang in ("de", "da") and not special and rng.random() < 0.7
    filler = (
        basic
        + special
        + fold("".join(as_printed(word, special + basic, False) for word in common_words(lang)[:30]))
        * (rng.random() < 0.5)
    )
    return filler, lambda word: as_printed(word, special + basic, spelt_out), neighbours, spelt_out


def _finished(rng: Generator, truth: Truth, kind: str, variant: str) -> Truth:
    rows = list(truth.rows)
    if variant == "wildcards":
        rows = [row.translate(str.maketrans(dict.fromkeys("AEIOUÁÉÍÓÚ", WILDCARD))) for row in rows]
    elif kind == "round":
        used, edge = {cell for place in truth.words.values() for cell in place.cells}, pick(rng, (0, len(rows) - 1))
        rows[edge] = "".join(
            old if (edge + 1, at) in used else pick(rng, "OOOODDQCV") for at, old in enumerate(rows[edge], 1)
        )
    return replace(truth, rows=tuple(rows))


def _with_faults(
    rng: Generator, hidden: list[tuple[str, str]], spare: list[tuple[str, str]], form: str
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
        parts = [hidden[: height * max(len(hidden) // height, 1)][: 4 * height], spare[:height]]
        return [pair for part in parts[:: pick(rng, (1, 1, -1))] for pair in part]
    listed = {"most": hidden[:2], "all": []}.get(fault, hidden).copy()
    for pair in spare[
        : {"": 0, "misprint": 0, "several": 3, "end": 3, "most": rng.integers(3, 7), "all": 6}.get(fault, 1)
    ]:
        listed.insert(
            {"first": 0, "last": len(listed), "end": len(listed)}.get(fault, rng.integers(len(listed) + 1)), pair
        )
    at = int(rng.integers(len(listed)))
    if fault == "misprint" and len(word := listed[at][0]) > 4 and word.isalpha():
        cut = int(rng.integers(1, len(word) - 1))
        listed[at] = (
            word[:cut] + pick(rng, ("", word[cut] * 2, pick(rng, "aeiourstn"))) + word[cut + 1 :],
            listed[at][1],
        )
    return listed
