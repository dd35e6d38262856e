"""Word banks as games and designers set them: in pills, wrapped in cells, partly bold,
or all round the grid.
"""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tools.synth.sheets.blocks import (
    BLACK,
    Block,
    Pen,
    Run,
    below,
    beside,
    flowed,
    framed,
    paragraph,
    table,
    tilted,
    turned,
)
from tools.synth.sheets.grids import DEEPS, TINTS, WHITE, picture
from tools.synth.sheets.lists import Listing
from tools.synth.sheets.wording import rare_word
from tools.synth.words import pick


def _in_columns(
    listing: Listing, blocks: list[Block], row_gap: float, align: float, are_level: bool
) -> Block:
    """Unless the rows `are_level`, each column is stacked by itself."""
    rng, size = listing.rng, listing.pen.size
    gap = size * rng.uniform(1.2, 5)
    room = listing.width // (max(block.width for block in blocks) + gap)
    count = int(np.clip(room, 1, min(rng.integers(2, 6), len(blocks))))
    height = -(-len(blocks) // count)
    if not are_level:
        columns = [
            below(blocks[first : first + height], row_gap, align)
            for first in range(0, len(blocks), height)
        ]
        return beside(columns, gap)
    if rng.random() < 0.5:  # each in the middle of its cell
        tallest = max(block.height for block in blocks)
        blocks = [beside([Block(0.01, tallest), block], align=0.5) for block in blocks]
    rules = pick(rng, ("", "", "hv")) * (row_gap > size / 2)
    return table(
        [blocks[row::height] for row in range(height)], (gap, row_gap), align, rules
    )


def _pills(listing: Listing) -> Block:
    rng, size = listing.rng, listing.pen.size
    fill = pick(rng, (None, *TINTS, *DEEPS))
    colour = listing.pen.colour if fill is None else WHITE if fill in DEEPS else BLACK
    pen, is_numbered = replace(listing.pen, colour=colour), rng.random() < 0.6
    number_pen = replace(pen, size=size * rng.uniform(0.8, 1.1), tracking=0)
    ring_room, number_gap, room = rng.uniform((0.2, 0.3, 0.3), (0.5, 1, 0.9)) * size
    pills = []
    for at in range(len(listing.words)):
        parts = [paragraph([listing.entry(at, pen)])]
        if is_numbered:
            number = framed(paragraph([Run(str(at + 1), number_pen)]), ring_room)
            radius = max(number.width, number.height) / 2
            middle = np.array([number.width, number.height - 0.25 * size]) / 2
            number.draw(
                "oval", [middle - radius, middle + radius], stroke=colour, width=0.5
            )
            parts.insert(0, number)
        stroke = None if fill else (0.6, 0.6, 0.6)
        pills.append(
            framed(
                beside(parts, number_gap, 0.5),
                room,
                radius=0.9 * size,
                fill=fill,
                stroke=stroke,
            )
        )
    if rng.random() < 0.3:
        return below(pills, size * rng.uniform(0.3, 1), pick(rng, (0, 0.5)))
    return flowed(
        pills, listing.width, size * rng.uniform(0.3, 1.5), pick(rng, (0, 0.5))
    )


def _wrapped(listing: Listing) -> Block:
    rng, size = listing.rng, listing.pen.size
    longest = max(
        listing.pen.width(part) for word in listing.words for part in word.split()
    )
    wrap, leading, align = (
        longest * rng.uniform(1, 1.3),
        rng.uniform(1.3, 1.8),
        pick(rng, (0, 0.5, 0.5)),
    )
    entries = [listing.entry(at) for at in range(len(listing.words))]
    if rng.random() < 0.25:
        entries = [_hyphenated(rng, entry) for entry in entries]
        wrap *= 0.7
    blocks = [paragraph([entry], wrap, leading, align) for entry in entries]
    row_gap = size * (
        leading - 1.25 + pick(rng, (0, rng.uniform(0.3, 1), rng.uniform(0.5, 2.5)))
    )
    return _in_columns(listing, blocks, row_gap, align, are_level=rng.random() < 0.6)


def _hyphenated(rng: Generator, entry: Run) -> Run:
    """A narrow box breaks a word anywhere, and prints no hyphen."""
    if len(entry.text) < 9 or not entry.text.isalpha():
        return entry
    cut = int(rng.integers(4, len(entry.text) - 2))
    if rng.random() < 0.4:
        cut = pick(rng, (1, cut, len(entry.text) - 2, len(entry.text) - 1))
        return entry._replace(text=f"{entry.text[:cut]} {entry.text[cut:]}")
    return entry._replace(text=f"{entry.text[:cut]}- {entry.text[cut:]}")


def _part_hidden(listing: Listing) -> Block:
    """Only the bold, underlined or quoted words of each item are in the grid."""
    rng, size = listing.rng, listing.pen.size
    quotes = pick(rng, (("", ""),) * 5 + (('"', '"'), ("“", "”")))
    underlined = (
        replace(listing.bold, underlined=True),
        replace(listing.pen, underlined=True),
    )
    pen = (
        listing.pen
        if quotes[0]
        else pick(rng, (listing.bold, listing.bold, *underlined))
    )
    case = pick(rng, (str.title, str.title, str.lower, str.upper))
    # Such a word may stand in several items.
    shared = case(rare_word(rng, listing.lang))
    wrap, leading, align = (
        size * pick(rng, (rng.uniform(10, 16), 40)),
        rng.uniform(1.4, 1.8),
        pick(rng, (0, 0.5)),
    )
    blocks = []
    for at in range(len(listing.words)):
        before = pick(
            rng, ("", "", "", shared + " ", case(rare_word(rng, listing.lang)) + " ")
        )
        after = "".join(
            " " + case(rare_word(rng, listing.lang))
            for _ in range(pick(rng, (0, 1, 1, 1, 2)))
        )
        hidden = [
            Run(quotes[0], listing.pen),
            listing.entry(at, pen),
            Run(quotes[1], listing.pen),
        ]
        runs = [listing.note(at, before), *hidden, listing.note(at, after)]
        blocks.append(paragraph(runs, wrap, leading, align))
    return _in_columns(
        listing,
        blocks,
        size * rng.uniform(0.6, 1.6),
        align,
        are_level=rng.random() < 0.5,
    )


def _scattered(listing: Listing) -> Block:
    """Each entry at an angle of its own, among pictures."""
    rng, size = listing.rng, listing.pen.size
    widest_turn, is_colourful = rng.uniform(0.1, 0.45), rng.random() < 0.3
    blocks = []
    for at in range(len(listing.words)):
        colour = pick(rng, DEEPS) if is_colourful else listing.pen.colour
        entry = listing.entry(at, replace(listing.pen, colour=colour))
        parts = [tilted(entry, rng.uniform(-widest_turn, widest_turn))]
        if rng.random() < 0.6:
            parts.insert(rng.integers(2), picture(rng, size * rng.uniform(2.5, 6)))
        drop = Block(0.01, size * rng.uniform(0.01, 3))
        blocks.append(below([drop, *parts], size * rng.uniform(0.3, 1), 0.5))
    return flowed(blocks, listing.width, size * rng.uniform(1, 3), 0.5)


BANKS = {
    "pills": _pills,
    "wrapped": _wrapped,
    "part hidden": _part_hidden,
    "scattered": _scattered,
}
STAMPS = ("SAMPLE", "PREVIEW", "COPY", "MUESTRA", "COPIA", "REVISADO", "VISTO", "DRAFT")


def stamp_over(listing: Listing, words: Block) -> None:
    """A rubber stamp or a seller's watermark, across the list."""
    rng = listing.rng
    colour = pick(rng, ((0.85, 0.3, 0.3), (0.4, 0.45, 0.85), (0.6,) * 3, (0.8,) * 3))
    size = listing.pen.size * rng.uniform(1.6, 4)
    pen = Pen(listing.bold.font, size, colour, outlined=rng.random() < 0.2)
    stamp = tilted(Run(pick(rng, STAMPS), pen, "stamp"), rng.uniform(-0.4, 0.2))
    if rng.random() < 0.5:
        corners = np.array(stamp.runs[0].corners)
        frame = corners + (corners - corners.mean(0)) * 0.3
        stamp.draw("polygon", frame, stroke=colour, width=size / 10)
    middle = rng.uniform(0.25, 0.75, 2) * (words.width, words.height)
    under = Block()
    under.put(stamp, *middle - (stamp.width / 2, stamp.height / 2))
    words.runs[:0], words.shapes[:0] = under.runs, under.shapes


def set_round_grid(listing: Listing, grid: Block) -> Block:
    """The grid, framed by its entries. Those at its sides are turned a quarter."""
    rng, size = listing.rng, listing.pen.size
    sides = [range(side, len(listing.words), 4) for side in range(4)]
    gap, room = size * rng.uniform(1.5, 4), size * rng.uniform(0.3, 2)
    top, right, bottom, left = (
        flowed([paragraph([listing.entry(at)]) for at in own], length, gap, 0.5)
        if own
        else Block()
        for own, length in zip(sides, (grid.width, grid.height) * 2, strict=True)
    )
    turns = pick(rng, ((-1, 1), (-1, 1), (1, -1), (-1, -1), (1, 1)))
    middle = beside([turned(left, turns[0]), grid, turned(right, turns[1])], room, 0.5)
    return below([top, middle, bottom], room, 0.5)


def banner(listing: Listing, theme: str, width: float) -> Block:
    """A game's theme, on a band of colour over its list."""
    rng, size = listing.rng, listing.pen.size
    fill = pick(rng, (*DEEPS, *DEEPS, *TINTS))
    pen = pick(rng, (listing.bold, listing.pen))
    pen = replace(
        pen,
        size=size * rng.uniform(0.85, 1.3),
        colour=WHITE if fill in DEEPS else BLACK,
    )
    text = pick(
        rng, (theme, rare_word(rng, listing.lang), rare_word(rng, listing.lang))
    )
    text = (
        text.upper()
        if listing.words[0].isupper() or rng.random() < 0.4
        else text.capitalize()
    )
    title = below(
        [Block(width, 0.01), paragraph([Run(text, pen, "heading")])], align=0.5
    )
    return framed(
        title,
        size * rng.uniform(0.3, 0.9),
        fill=fill,
        stroke=None,
        radius=pick(rng, (0, 4)),
    )


def fade_some(rng: Generator, words: Block) -> None:
    """A game greys or colours the entries that have been found."""
    share, grey = rng.uniform(0.2, 0.8), rng.uniform(0.55, 0.78)
    colour = pick(rng, ((grey,) * 3, (grey,) * 3, (0.9, 0.3, 0.3), (0.3, 0.7, 0.3)))
    for at, run in enumerate(words.runs):
        if (
            run.role == "entry"
            and (run.item[1] * 0.618) % 1 < share
            and run.pen.colour == BLACK
        ):
            words.runs[at] = run._replace(pen=replace(run.pen, colour=colour))
