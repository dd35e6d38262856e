"""The text puzzle: an optional `M N` line, the rows, then the words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sopaletras.inputs import limits
from sopaletras.inputs.text import clean_lines, decode_text, split_words
from sopaletras.inputs.text_rows import Line, split_lines
from sopaletras.values import LetterGrid, SopaError
from sopaletras.values.letters import capitals, fold

_SIZE = re.compile(r'"?(\d{1,9})["\s]*[\sxX×,;|]["\s]*(\d{1,9})[",;|\s]*')

_TITLE = re.compile(r"#[ \t]*(?:title|t[ií]tulo)[ \t]*:([^\r\n]*)", re.IGNORECASE)

MAX_TITLE = 200  # characters
MIN_WIDTH = 4  # cells, from which a last row may be a word of the list


def parse_puzzle(
    data: bytes, encoding: str | None = None
) -> tuple[LetterGrid, tuple[str, ...]]:
    """The grid, in upper case, and the words."""
    text = decode_text(data, encoding)
    lines = split_lines(clean_lines(text))
    start = _first_row(lines)
    top = enumerate(lines[: start + 1])
    sized = next((at for at, line in top if _SIZE.fullmatch(line.text)), None)
    rows, rest = _unsized(lines, start) if sized is None else _sized(lines, sized)
    limits.check_text_grid(len(rows), rows[0].width)
    if all(isinstance(row.cells, str) for row in rows):
        grid = LetterGrid(tuple(capitals(str(row.cells)) for row in rows))
    else:
        grid = LetterGrid.of(
            [[capitals(cell) for cell in row.cells or ""] for row in rows]
        )
    title = _title(text, lines[: lines.index(rows[0])])
    return replace(grid, title=title), tuple(split_words(line.text for line in rest))


def _title(text: str, above: list[Line]) -> str | None:
    """That of a `# Title:` line, even if it is empty, or else what stands above."""
    written = (line.text for line in above if not _SIZE.fullmatch(line.text))
    title = match[1] if (match := _TITLE.search(text)) else next(written, None)
    return title and " ".join(filter(str.isprintable, title.split()))[:MAX_TITLE]


def _first_row(lines: list[Line]) -> int:
    """Where two rows of one width first follow each other, past any title."""
    for at, (line, below) in enumerate(zip(lines, lines[1:], strict=False)):
        alike = line.width == below.width > 1 and line.spaced == below.spaced
        set_apart = (
            at + 2 < len(lines)
            and below.number - line.number > lines[at + 2].number - below.number
        )
        is_over_capitals = below.text.isupper() and not below.text.istitle()
        is_title = line.text.istitle() and not line.text.isupper() and is_over_capitals
        stands_alone = alike and set_apart and lines[at + 2].width == line.width
        if alike and not is_title and not stands_alone:
            return at
    return len(lines)


def _sized(lines: list[Line], at: int) -> tuple[list[Line], list[Line]]:
    size = lines[at]
    height, width = map(int, re.findall(r"\d+", size.text))
    limits.check_text_grid(height, width)
    body = lines[at + 1 :]
    if not height or not width:
        raise SopaError("no_text_grid")
    is_full = len(body) > height and all(
        row.width == width for row in body[1 : height + 1]
    )
    if is_full and body[0].cells is None and not _resembles(body[0], body[1]):
        body = body[1:]  # a title under the size
    rows, rest = body[:height], body[height:]
    miscount = partial(SopaError, size_line=size.number, expected=height)
    for count, row in enumerate(rows):
        if row.cells is None and _looks_like_list(row):
            raise miscount("too_few_rows", line=row.number, found=count)
        _check_width(row, width)
    if len(rows) < height:
        raise miscount("too_few_rows", line=lines[-1].number, found=len(rows))
    if _has_another_row(rows, rest):
        raise miscount("too_many_rows", line=rest[0].number)
    return rows, rest


def _has_another_row(rows: list[Line], rest: list[Line]) -> bool:
    """Whether what follows the rows begins with one more, and not with a word."""
    if len(rest) < 2 or rest[0].width != rows[0].width:
        return False
    line, below = rest[:2]
    if not (_follows(rows, line) and _is_like(line, rows[-1])):
        return False
    is_word_below = below.cells and below.width != line.width
    one_a_line = is_word_below and _follows([*rows, line], below)
    return line.spaced or not (one_a_line or _is_spelt(line, rows))


def _unsized(lines: list[Line], start: int) -> tuple[list[Line], list[Line]]:
    if start == len(lines):
        are_rows = len(lines) > 1 and lines[0].cells and lines[1].cells
        if are_rows and lines[1].number == lines[0].number + 1:
            _check_width(lines[1], lines[0].width)
        raise SopaError("no_text_grid")
    rows = lines[start : start + 2]
    for line in lines[start + 2 :]:
        is_as_wide = line.width == rows[0].width
        if not (is_as_wide and _follows(rows, line) and _is_like(line, rows[-1])):
            break
        rows.append(line)
    rest = lines[start + len(rows) :]
    _check_title(lines[:start], rows)
    if rest and _follows(rows, rest[0]):
        _check_list_start(rows, rest)
    elif len(rest) > 1 and all(
        line.width == rows[0].width and not _is_spelt(line, rows) for line in rest[:2]
    ):
        # A blank line inside the grid.
        raise SopaError("needs_size", line=rest[0].number)
    is_unspaced = not rows[0].spaced and rows[0].width >= MIN_WIDTH
    if is_unspaced and (not rest or (_follows(rows, rest[0]) and rest[0].cells)):
        while (
            len(rows) > 2
            and len(set(rows[-1].text)) > 2
            and _is_spelt(rows[-1], rows[:-1])
        ):
            rest.insert(0, rows.pop())  # a word as long as a row
    return rows, rest


def _check_title(above: list[Line], rows: list[Line]) -> None:
    """What stands right above the rows may be a ragged row rather than a title."""
    if not above or rows[0].number - above[-1].number > rows[1].number - rows[0].number:
        return
    line = above[-1]
    has_row_above = len(above) > 1 and above[-2].width == rows[0].width
    after_a_row = has_row_above and above[-2].number + 1 == line.number
    fits = line.spaced or abs(line.width - rows[0].width) <= 1
    if after_a_row or (line.cells and fits and _is_like(line, rows[0])):
        _check_width(line, rows[0].width)
    for line, below in zip(above[::-1], [rows[0], *above[:0:-1]], strict=True):
        if below.number - line.number > rows[1].number - rows[
            0
        ].number or not _resembles(line, rows[0]):
            break
        _check_width(line, rows[0].width)


def _resembles(line: Line, row: Line) -> bool:
    """Whether it was meant for a row, and a stray sign, space or letter spoils it."""
    if row.spaced:
        tokens = re.split(r"[\s,;|]+", line.text)
        return 2 * sum(len(token) == 1 for token in tokens) > max(
            len(tokens), row.width / 2
        )
    is_alike = line.text.isupper() == row.text.isupper()
    is_alike &= line.text.islower() == row.text.islower()
    is_as_long = abs(len(line.text) - row.width) <= (" " not in line.text)
    return is_alike and is_as_long and not re.search("[,;:]", line.text)


def _check_list_start(rows: list[Line], rest: list[Line]) -> None:
    """With no blank line after the rows, the next line must plainly be words."""
    line, width = rest[0], rows[0].width
    has_next = len(rest) > 1 and rest[1].width == width
    rows_go_on = (
        has_next and _is_like(rest[1], rows[0]) and not _is_spelt(rest[1], rows)
    )
    if line.cells is None:
        if (rows_go_on and not _looks_like_list(line)) or (
            _resembles(line, rows[0]) and not _is_spelt(line, rows)
        ):
            _check_width(line, width)
        return
    if not _is_like(line, rows[0]) or (not line.spaced and _is_spelt(line, rows)):
        return
    is_last = len(rest) > 1 and (
        _looks_like_list(rest[1]) or not _follows([*rows, line], rest[1])
    )
    if line.spaced or rows_go_on or is_last:
        _check_width(line, width)
    if abs(line.width - width) <= 1 or not any(
        _is_spelt(word, rows) for word in rest[1:6]
    ):
        raise SopaError("needs_size", line=line.number)


def _check_width(row: Line, width: int) -> None:
    if row.cells is None:
        raise SopaError("not_a_row", line=row.number)
    if row.width != width:
        raise SopaError("ragged_row", line=row.number, found=row.width, expected=width)


def _looks_like_list(line: Line) -> bool:
    return (
        sum(len(word) > 1 for word in split_words([line.text])) > 1 or ":" in line.text
    )


def _follows(rows: list[Line], line: Line) -> bool:
    """With no more blank lines before it than stand between the rows."""
    return line.number - rows[-1].number <= (
        rows[1].number - rows[0].number if len(rows) > 1 else 1
    )


def _is_like(line: Line, row: Line) -> bool:
    opposite_case = (
        row.text.isupper() and not line.text.isupper() and line.text[1:].islower()
    ) and row.width > 2
    return line.spaced == row.spaced and not (opposite_case and line.width != row.width)


def _is_spelt(word: Line, rows: list[Line]) -> bool:
    """Whether the rows hold the line, which tells a word from one more row."""
    target, stride = fold(word.text), rows[0].width + 1
    flat = " ".join(
        fold(row.text)
        if len(fold(row.text)) == row.width
        else "".join(cell[0] for cell in row.cells or "").upper()
        for row in rows
    )
    steps = (1, stride - 1, stride, stride + 1)
    runs = (flat[first::step] for step in steps for first in range(step))
    return any(target in run or target[::-1] in run for run in runs)


def format_puzzle(
    rows: Sequence[Sequence[str]], words: list[str], title: str | None = None
) -> str:
    """A row is a string or, where cells hold several letters, their texts.

    The title follows the rows, so that the size stays first and the words last.
    """
    lines = [row if isinstance(row, str) else " ".join(row) for row in rows]
    rest = [f"# Title: {title}"] * bool(title) + ["", ",".join(words)] * bool(words)
    return "\n".join([f"{len(rows)} {len(rows[0])}", *lines, *rest, ""])
