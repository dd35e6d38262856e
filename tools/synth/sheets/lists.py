"""Set a word list in one of the forms that teachers and publishers print."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from tools.synth.sheets.blocks import (
    Block,
    Pen,
    Run,
    below,
    beside,
    flowed,
    framed,
    one_line,
    paragraph,
    table,
)
from tools.synth.sheets.grids import DEEPS, picture
from tools.synth.sheets.riddles import DISGUISES, clues_for, disguised
from tools.synth.words import common_words, phrase, pick, weighted

FORMS = {
    "columns": 30,
    "run-on": 8,
    "sentence": 6,
    "translations": 12,
    "table": 6,
    "definitions": 6,
    "answers": 5,
    "capitals": 5,
    "paragraph": 5,
    "captions": 5,
    "categories": 7,
    "long": 0.8,
    "single": 1.5,
    "none": 3,
    "clues": 1.5,
    **dict.fromkeys(DISGUISES, 0),  # only on request
}
BULLETS = ("",) * 12 + (
    "• ",
    "• ",
    "○ ",
    "□ ",
    "☐ ",
    "- ",
    "★ ",
    "▪ ",
    "{n}. ",
    "{n}. ",
    "{n}) ",
    "{n} ",
    "{a}) ",
    "{a}. ",
    "___ ",
    "► ",
)
SEPARATORS = (
    " - ",
    " - ",
    " – ",
    ": ",
    ": ",
    " / ",
    "/",
    " = ",
    " → ",
    " (",
    " (",
    " [",
    "-",
    " — ",
    " ... ",
)


@dataclass(frozen=True)
class Listing:
    """One puzzle's list, and the type that it is set in."""

    rng: Generator
    puzzle: int
    words: Sequence[str]  # as printed
    translations: Sequence[str]
    lang: str
    pen: Pen
    bold: Pen
    italic: Pen
    width: float  # that it may take
    twists: frozenset[str] = frozenset()

    def entry(self, at: int, pen: Pen | None = None) -> Run:
        return Run(self.words[at], pen or self.pen, "entry", (self.puzzle, at))

    def note(self, at: int, text: str, pen: Pen | None = None) -> Run:
        return Run(text, pen or self.pen, "note", (self.puzzle, at))

    def pick_pens(self) -> tuple[Pen, Pen]:
        """For the hidden part, and for its note."""
        small = replace(self.pen, size=0.85 * self.pen.size)
        return pick(
            self.rng,
            ((self.pen, self.pen),) * 4
            + ((self.bold, self.pen),) * 2
            + ((self.pen, self.italic), (self.pen, small), (self.pen, self.bold)),
        )


def set_list(listing: Listing, form: str) -> Block:
    setters = {
        "run-on": _run_on,
        "sentence": _sentence,
        "translations": _pairs,
        "definitions": _pairs,
        "answers": _pairs,
        "capitals": _capitals,
        "table": _table,
        "paragraph": _paragraph,
        "captions": _captions,
        "categories": _categories,
        "clues": _clues,
        **dict.fromkeys(DISGUISES, _disguised),
    }
    return setters.get(form, _plain)(listing, form)


def _bulleted(
    listing: Listing,
    items: list[list[Run]],
    wrap: float = np.inf,
    align: float = 0,
    bullet: str | None = None,
) -> list[Block]:
    rng, blocks = listing.rng, []
    bullet, leading = (
        pick(rng, BULLETS) if bullet is None else bullet,
        rng.uniform(1.45, 1.7),
    )
    hanging, has_icons = rng.random() < 0.5, not bullet and rng.random() < 0.03
    for at, runs in enumerate(items):
        mark = [Run(bullet.format(n=at + 1, a=chr(97 + at % 26)), listing.pen)] * bool(
            bullet
        )
        if has_icons:
            blocks.append(
                beside(
                    [
                        picture(rng, 1.4 * listing.pen.size),
                        paragraph(runs, wrap, leading),
                    ],
                    listing.pen.size * 0.7,
                    0.5,
                )
            )
        elif mark and hanging and not align:
            sign = paragraph(mark)
            sign.width = max(
                listing.pen.width(bullet.format(n=len(items), a="m"))
                + 0.5 * listing.pen.size,
                sign.width,
            )
            blocks.append(beside([sign, paragraph(runs, wrap, leading)]))
        else:
            blocks.append(
                paragraph(
                    mark + runs,
                    wrap + listing.pen.width(mark[0].text if mark else ""),
                    leading,
                    align,
                )
            )
    return blocks


def _columns(
    listing: Listing,
    blocks: list[Block],
    align: float,
    most: int = 7,
    boxes: bool = False,
) -> Block:
    rng, size = listing.rng, listing.pen.size
    if boxes:
        radius = pick(rng, (0, size))
        blocks = [framed(block, 0.6 * size, radius=radius) for block in blocks]
    widest, gap = max(block.width for block in blocks), size * rng.uniform(1.5, 4)
    count = int(
        np.clip(
            min(
                listing.width // (widest + gap),
                rng.integers(2, most + 1) + len(blocks) // 20,
            ),
            1,
            len(blocks),
        )
    )
    if rng.random() < 0.6:
        gap = max(gap, listing.width * rng.uniform(0.8, 1.05) / count - widest)
    height = -(-len(blocks) // count)
    rows = (
        [blocks[at::height] for at in range(height)]
        if rng.random() < 0.65
        else [blocks[at : at + count] for at in range(0, len(blocks), count)]
    )
    rules = "" if boxes else pick(rng, ("",) * 14 + ("hv", "hv", "v", "h"))
    if "glued" in listing.twists:
        gap = size * rng.uniform(0.15, 1)
    if "touching" in listing.twists and not boxes:
        return table(rows, (gap, size * rng.uniform(-0.08, 0.15)), align)
    return table(
        rows,
        (
            gap,
            size
            * (
                rng.uniform(0.7, 1.4)
                if rules
                else pick(rng, (rng.uniform(0.25, 1), rng.uniform(0.4, 2)))
            ),
        ),
        align,
        rules,
    )


def _plain(listing: Listing, _: str) -> Block:
    rng, count = listing.rng, range(len(listing.words))
    align, colourful = weighted(rng, {0: 6, 0.5: 3, 1: 0.3}), rng.random() < 0.04
    items = [
        [
            listing.entry(
                at, replace(listing.pen, colour=pick(rng, DEEPS)) if colourful else None
            )
        ]
        for at in count
    ]
    if "answer lines" in listing.twists:
        line = pick(rng, (" ", " ", ": ", " = ", "")) + "_" * rng.integers(3, 14)
        items = [[*runs, Run(line, listing.pen)] for runs in items]
    elif rng.random() < 0.04:
        ending = pick(rng, (" ({n})", " ______", " □", " x2", " ({n} letters)"))
        items = [
            [*runs, Run(ending.format(n=len(runs[0].text)), listing.pen)]
            for runs in items
        ]
    elif rng.random() < 0.04:  # a few entries have a note, and the rest none
        items = [
            runs
            + [listing.note(at, f" ({listing.translations[at]})")]
            * (rng.random() < 0.25)
            for at, runs in enumerate(items)
        ]
    wrap = (
        max(listing.pen.width(part) for word in listing.words for part in word.split())
        if rng.random() < 0.08
        else np.inf
    )
    return _columns(
        listing,
        _bulleted(listing, items, wrap, align),
        align,
        boxes=rng.random() < 0.04,
    )


def _series(
    listing: Listing,
    own: Sequence[int],
    joint: str,
    last: str | None = None,
    pen: Pen | None = None,
) -> list[Run]:
    runs = []
    for at in own:
        runs += [Run(last if last and at == own[-1] else joint, listing.pen)] * bool(
            runs
        ) + [listing.entry(at, pen)]
    return runs


def _run_on(listing: Listing, _: str) -> Block:
    rng = listing.rng
    runs = _series(
        listing,
        range(len(listing.words)),
        pick(
            rng,
            (
                ", ",
                ", ",
                ", ",
                " | ",
                " - ",
                " • ",
                " ",
                "   ",
                "     ",
                " / ",
                "; ",
                " · ",
                " – ",
            ),
        ),
    )
    lead = [
        Run(
            phrase(rng, listing.lang, "headings").rstrip(":") + ": ",
            pick(rng, (listing.pen, listing.bold)),
            "heading",
        )
    ]
    return paragraph(
        lead * (rng.random() < 0.3) + runs,
        listing.width,
        rng.uniform(1.6, 2.6),
        pick(rng, (0, 0.5)),
    )


def _sentence(listing: Listing, _: str) -> Block:
    rng, lang = listing.rng, listing.lang
    runs = _series(
        listing,
        range(len(listing.words)),
        ", ",
        f"{pick(rng, ('', '', ','))} {phrase(rng, lang, 'and')} ",
        pick(rng, (None, None, None, listing.bold, listing.italic)),
    )
    lead, tail = (
        Run(text, listing.pen, "instruction")
        for text in (
            phrase(rng, lang, "leads", n=len(listing.words)) + " ",
            ". " + phrase(rng, lang, "tails"),
        )
    )
    return paragraph(
        [lead, *runs, tail],
        listing.width,
        rng.uniform(1.6, 2.4),
        pick(rng, (0, 0, 0.5)),
    )


def _notes(listing: Listing, form: str) -> list[str]:
    rng = listing.rng
    if form == "translations":
        same = (
            str.upper
            if listing.words[0].isupper()
            else str.title
            if listing.words[0].istitle()
            else str.lower
        )
        return list(map(pick(rng, (same, same, str.lower)), listing.translations))
    case, stop = (
        pick(rng, (str, str.capitalize)),
        pick(rng, ("", ".")) * (form == "definitions"),
    )
    mention = [
        {"other": pick(rng, listing.words).lower()} if rng.random() < 0.15 else {}
        for _ in listing.words
    ]
    return [
        case(phrase(rng, listing.lang, "clues", **given)) + stop for given in mention
    ]


def _pairs(listing: Listing, form: str) -> Block:
    rng, (own, other) = listing.rng, listing.pick_pens()
    separator = pick(
        rng,
        SEPARATORS
        if form == "translations"
        else (": ", " - ", " (", " = ", " – ", " → ", "  ", ". "),
    )
    first = rng.random() < {"translations": 0.6, "definitions": 1, "answers": 0}[form]
    closing, items = {" (": ")", " [": "]"}.get(separator, ""), []
    for at, note in enumerate(_notes(listing, form)):
        left, right = (listing.entry(at, own), listing.note(at, note, other))[
            :: 1 if first else -1
        ]
        items.append(
            [left, Run(separator, listing.pen), right, Run(closing, listing.pen)]
        )
    if form == "translations" and rng.random() < 0.1:
        return paragraph(
            [
                run
                for runs in items
                for run in (
                    *runs,
                    Run(", " if runs is not items[-1] else "", listing.pen),
                )
            ],
            listing.width,
        )
    wrap, align = (
        listing.width / (1 if form == "translations" else pick(rng, (1, 1, 2.3))),
        0.5 * (form == "translations" and rng.random() < 0.2),
    )
    return _columns(listing, _bulleted(listing, items, wrap, align), align, most=4)


def _table(listing: Listing, _: str) -> Block:
    rng, size, (own, other) = listing.rng, listing.pen.size, listing.pick_pens()
    step, notes = (
        pick(rng, (1, -1)),
        _notes(
            listing,
            pick(rng, ("translations", "translations", "translations", "definitions")),
        ),
    )
    rows = [
        [
            paragraph([listing.entry(at, own)]),
            paragraph([listing.note(at, note, other)], listing.width * 0.6),
        ][::step]
        for at, note in enumerate(notes)
    ]
    if rng.random() < 0.15:
        rows = [
            [paragraph([Run(str(at), listing.pen)]), *row]
            for at, row in enumerate(rows, 1)
        ]
    names = [
        phrase(rng, lang, "columns")
        for lang in (listing.lang, "es" if listing.lang == "en" else "en")
    ][::step]
    head = [
        [Block()] * (len(rows[0]) - 2)
        + [
            paragraph(
                [Run(name, pick(rng, (listing.bold,) * 4 + (listing.pen,)), "heading")]
            )
            for name in names
        ]
    ] * (rng.random() < 0.75)
    style = (
        (size * rng.uniform(1.5, 7), size * rng.uniform(0.7, 1.4)),
        pick(rng, (0, 0, 0.5)),
        pick(rng, ("hv", "hv", "hv", "h", "")),
    )
    whole, half = table(head + rows, *style), -(-len(rows) // 2)
    is_split = (
        2.1 * whole.width < listing.width and len(rows) > 5 and rng.random() < 0.5
    )
    return (
        beside(
            [table(head + part, *style) for part in (rows[:half], rows[half:])],
            pick(rng, (0.01, 3)) * size + 2 * size * (not style[2]),
        )
        if is_split
        else whole
    )


def _capitals(listing: Listing, _: str) -> Block:
    rng, items = listing.rng, []
    shared, side, space = (
        pick(rng, common_words(listing.lang)).lower(),
        pick(rng, (0, 1, None)),
        pick(rng, (" ", " ", " ", " ", "", "-")),
    )
    is_shared, is_long = rng.random() < 0.4, rng.random() < 0.25
    for at in range(len(listing.words)):
        extra = (
            shared
            if is_shared
            else pick(
                rng,
                (
                    "the",
                    "a big",
                    "el",
                    "la",
                    "my",
                    "to",
                    *common_words(listing.lang)[:: 40 + at],
                ),
            ).lower()
        )
        before, after = ((extra + space, ""), ("", space + extra))[
            rng.integers(2) if side is None else side
        ]
        if is_long:
            before, after = phrase(rng, listing.lang, "sentences", word="\0").split(
                "\0"
            )
        items.append(
            [listing.note(at, before), listing.entry(at), listing.note(at, after)]
        )
    return _columns(listing, _bulleted(listing, items, listing.width), 0, most=4)


def _paragraph(listing: Listing, _: str) -> Block:
    rng, runs = listing.rng, []
    pens = (
        listing.bold,
        listing.bold,
        listing.bold,
        replace(listing.pen, underlined=True),
        replace(listing.bold, colour=pick(rng, DEEPS)),
    )
    pen = pick(rng, pens + (listing.pen,) * 2 * listing.words[0].isupper())
    for at in range(len(listing.words)):
        before, after = phrase(rng, listing.lang, "sentences", word="\0").split("\0")
        if rng.random() < 0.4 and runs:
            before, runs[-1] = (
                "",
                runs[-1]._replace(
                    text=pick(
                        rng,
                        (
                            ", ",
                            f" {phrase(rng, listing.lang, 'and')} ",
                            " de la ",
                            " with the ",
                        ),
                    )
                ),
            )
        runs += [
            Run(before, listing.pen, "instruction"),
            listing.entry(at, pen),
            Run(after + " ", listing.pen, "instruction"),
        ]
    return paragraph(runs, listing.width, rng.uniform(1.6, 2.2))


def _captions(listing: Listing, _: str) -> Block:
    rng, size = listing.rng, listing.pen.size
    side, gap = size * rng.uniform(2.5, 6), size * rng.uniform(0.4, 1.5)
    blocks = [
        below([picture(rng, side), paragraph([listing.entry(at)])], gap, 0.5)
        for at in range(len(listing.words))
    ]
    return _columns(listing, blocks, 0.5, boxes=rng.random() < 0.15)


def _categories(listing: Listing, _: str) -> Block:
    rng, size, groups = listing.rng, listing.pen.size, []
    pen = pick(
        rng,
        (
            listing.bold,
            listing.bold,
            replace(listing.bold, underlined=True),
            replace(listing.bold, size=1.2 * size),
            replace(listing.bold, colour=pick(rng, DEEPS)),
            listing.pen,
        ),
    )
    inline, gap, align, bullet = (
        rng.random() < 0.25,
        size * rng.uniform(0.4, 1.3),
        pick(rng, (0, 0, 0.5)),
        pick(rng, BULLETS),
    )
    case = pick(rng, (str, str.upper))
    colon = ":" * (
        inline
        or rng.random() < 0.3
        or (pen is listing.pen and (case is str or listing.words[0].isupper()))
    )
    for own in np.array_split(
        range(len(listing.words)), min(rng.integers(2, 5), -(-len(listing.words) // 2))
    ):
        title = Run(
            case(phrase(rng, listing.lang, "categories")) + colon + " " * inline,
            pen,
            "heading",
        )
        if inline:
            groups.append(
                paragraph([title, *_series(listing, own.tolist(), ", ")], listing.width)
            )
        else:
            groups.append(
                below(
                    [
                        paragraph([title]),
                        *_bulleted(
                            listing,
                            [[listing.entry(at)] for at in own.tolist()],
                            bullet=bullet,
                        ),
                    ],
                    gap,
                    align,
                )
            )
    room = listing.width - sum(group.width for group in groups)
    if inline or room < 2 * size * len(groups):
        return below(groups, gap * rng.uniform(1, 2.5), align * (not inline))
    return beside(groups, max(room / len(groups) * rng.uniform(0.4, 1), 2 * size))


def _clues(listing: Listing, _: str) -> Block:
    """With no answers, so nothing here is an entry."""
    rng, items = listing.rng, []
    for at, text in enumerate(clues_for(rng, listing.words, listing.lang)):
        items.append([Run(text, listing.pen, "clue", (listing.puzzle, at))])
    wrap = listing.width / pick(rng, (1, 1, 1, 2.3))
    if rng.random() < 0.6:
        wrap = max(wrap, 30 * listing.pen.size)
    align = 0.5 * (rng.random() < 0.08)
    return _columns(listing, _bulleted(listing, items, wrap, align), align, most=2)


def _disguised(listing: Listing, form: str) -> Block:
    """Each word is one run, with its blanks. A game shows those that were found."""
    rng, pen, blocks = listing.rng, listing.pen, []
    role = "gapped" if form in ("gaps", "masks") else "scrambled"
    bullet = pick(rng, ("",) * 6 + ("{n}. ", "{n}. ", "{n}) ", "- ", "• "))
    ending = " " + "_" * rng.integers(6, 14) if rng.random() < 0.3 else ""
    runs_on = not bullet and rng.random() < 0.4
    if runs_on:
        ending = pick(rng, ("", "", ","))
    elif role == "gapped":
        ending = ""
    whole_share = pick(rng, (0, 0, 0, 0, 0.3, 0.6)) * (role == "gapped")
    for at, text in enumerate(disguised(rng, listing.words, form)):
        run = Run(text, pen, role, (listing.puzzle, at))
        runs = [
            Run(bullet.format(n=at + 1), pen),
            listing.entry(at) if rng.random() < whole_share else run,
            Run(ending, pen),
        ]
        blocks.append(one_line(runs))
    if runs_on:
        gap = pen.size * rng.uniform(0.4, 2)
        return flowed(blocks, listing.width, gap, pick(rng, (0, 0.5)))
    return _columns(listing, blocks, 0.5 * (not bullet and rng.random() < 0.2), most=4)
