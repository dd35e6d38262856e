"""The text puzzle: an optional `M N` line, the rows, then the words."""

import re
from dataclasses import dataclass

from sopaletras.letters import capital, fold
from sopaletras.model import NO_CELL, UNREADABLE, SopaError
from sopaletras.pages import limits
from sopaletras.pages.text import decode_lines, split_words

_SIZE = re.compile(r'"?(\d{1,9})["\s]*[\sxX×,;|]["\s]*(\d{1,9})[",;|\s]*')
_SEPARATORS = re.compile(r'[\s,;|"]+')
_NO_MARKS = str.maketrans("", "", NO_CELL + UNREADABLE)


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    cells: str | None  # where the line could be a row
    spaced: bool

    @property
    def width(self) -> int:
        return len(self.cells or "")


def _line(number: int, text: str) -> _Line:
    tokens = [text] if text.isalnum() else [token for token in _SEPARATORS.split(text) if token]
    cells = "".join(tokens)
    letters = cells.translate(_NO_MARKS)
    is_row = cells and (len(tokens) == 1 or len(cells) == len(tokens)) and (letters.isalnum() or not letters)
    return _Line(number, text, cells if is_row else None, len(tokens) > 1)


def parse_puzzle(data: bytes) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The rows, in upper case, and the words."""
    lines = [_line(number, text) for number, text in enumerate(decode_lines(data), 1)]
    filled = [line for line in lines if line.text]
    start = _first_row(filled)
    sized = next((at for at, line in enumerate(filled[: start + 1]) if _SIZE.fullmatch(line.text)), None)
    rows, rest = _unsized(filled, start) if sized is None else _sized(filled, sized)
    limits.check_text_grid(len(rows), rows[0].width)
    cells = [row.cells or "" for row in rows]
    upper = tuple(row.upper() if row.isascii() else "".join(map(capital, row)) for row in cells)
    return upper, tuple(split_words(line.text for line in rest))


def _first_row(lines: list[_Line]) -> int:
    """Where two rows of one width first follow each other, past any title."""
    for at, (line, below) in enumerate(zip(lines, lines[1:], strict=False)):
        alike = line.width == below.width > 1 and line.spaced == below.spaced
        set_apart = at + 2 < len(lines) and below.number - line.number > lines[at + 2].number - below.number
        is_title = line.text.istitle() and not line.text.isupper() and not below.text.istitle() and below.text.isupper()
        if alike and not is_title and not (set_apart and lines[at + 2].width == line.width):
            return at
    return len(lines)


def _sized(lines: list[_Line], at: int) -> tuple[list[_Line], list[_Line]]:
    size = lines[at]
    height, width = map(int, re.findall(r"\d+", size.text))
    limits.check_text_grid(height, width)
    body = lines[at + 1 :]
    if (
        body
        and body[0].cells is None
        and len(body) > height
        and all(row.width == width for row in body[1 : height + 1])
    ):
        body = body[1:]  # a title under the size
    rows, rest = body[:height], body[height:]
    if not height or not width:
        raise SopaError("no_text_grid")
    for count, row in enumerate(rows):
        if row.cells is None and _looks_like_list(row):
            raise SopaError("too_few_rows", line=row.number, size_line=size.number, expected=height, found=count)
        _check_width(row, width)
    if len(rows) < height:
        raise SopaError("too_few_rows", line=lines[-1].number, size_line=size.number, expected=height, found=len(rows))
    if rest and rest[0].width == width and _follows(rows, rest[0]) and _is_like(rest[0], rows[-1]):
        one_a_line = len(rest) > 1 and rest[1].cells and rest[1].width != width and _follows(rows + rest[:1], rest[1])
        if rest[0].spaced or not (one_a_line or _is_spelt(rest[0], rows)):
            raise SopaError("too_many_rows", line=rest[0].number, size_line=size.number, expected=height)
    return rows, rest


def _unsized(lines: list[_Line], start: int) -> tuple[list[_Line], list[_Line]]:
    if start == len(lines):
        if len(lines) > 1 and lines[0].cells and lines[1].cells and lines[1].number == lines[0].number + 1:
            _check_width(lines[1], lines[0].width)
        raise SopaError("no_text_grid")
    rows = lines[start : start + 2]
    for line in lines[start + 2 :]:
        if line.width != rows[0].width or not _follows(rows, line) or not _is_like(line, rows[-1]):
            break
        rows.append(line)
    rest = lines[start + len(rows) :]
    _check_title(lines[:start], rows)
    if rest and _follows(rows, rest[0]):
        _check_list_start(rows, rest)
    elif len(rest) > 1 and all(line.width == rows[0].width and not _is_spelt(line, rows) for line in rest[:2]):
        raise SopaError("needs_size", line=rest[0].number)  # a blank line inside the grid
    if not rows[0].spaced and rows[0].width > 3 and (not rest or (_follows(rows, rest[0]) and rest[0].cells)):
        while len(rows) > 2 and len(set(rows[-1].text)) > 2 and _is_spelt(rows[-1], rows[:-1]):
            rest.insert(0, rows.pop())  # a word as long as a row
    return rows, rest


def _check_title(above: list[_Line], rows: list[_Line]) -> None:
    """What stands right above the rows may be a ragged row rather than a title."""
    if not above or rows[0].number - above[-1].number > rows[1].number - rows[0].number:
        return
    line = above[-1]
    after_a_row = len(above) > 1 and above[-2].width == rows[0].width and above[-2].number + 1 == line.number
    if after_a_row or (
        line.cells and _is_like(line, rows[0]) and (line.spaced or abs(line.width - rows[0].width) <= 1)
    ):
        _check_width(line, rows[0].width)
    if line.cells is None and abs(len(line.text) - len(rows[0].text)) <= 1 and " " not in line.text.strip():
        _check_width(line, rows[0].width)


def _check_list_start(rows: list[_Line], rest: list[_Line]) -> None:
    """With no blank line after the rows, the next line must plainly be words."""
    line, width = rest[0], rows[0].width
    rows_go_on = (
        len(rest) > 1 and rest[1].width == width and _is_like(rest[1], rows[0]) and not _is_spelt(rest[1], rows)
    )
    if line.cells is None:
        if rows_go_on and not _looks_like_list(line):
            _check_width(line, width)
        return
    if not _is_like(line, rows[0]) or (not line.spaced and _is_spelt(line, rows)):
        return
    if (
        line.spaced
        or rows_go_on
        or (len(rest) > 1 and (_looks_like_list(rest[1]) or not _follows([*rows, line], rest[1])))
    ):
        _check_width(line, width)
    if abs(line.width - width) <= 1 or not any(_is_spelt(word, rows) for word in rest[1:6]):
        raise SopaError("needs_size", line=line.number)


def _check_width(row: _Line, width: int) -> None:
    if row.cells is None:
        raise SopaError("not_a_row", line=row.number)
    if row.width != width:
        raise SopaError("ragged_row", line=row.number, found=row.width, expected=width)


def _looks_like_list(line: _Line) -> bool:
    return sum(len(word) > 1 for word in split_words([line.text])) > 1 or ":" in line.text


def _follows(rows: list[_Line], line: _Line) -> bool:
    """With no more blank lines before it than stand between the rows."""
    return line.number - rows[-1].number <= (rows[1].number - rows[0].number if len(rows) > 1 else 1)


def _is_like(line: _Line, row: _Line) -> bool:
    opposite_case = (row.text.isupper() and not line.text.isupper() and line.text[1:].islower()) and row.width > 2
    return line.spaced == row.spaced and not (opposite_case and line.width != row.width)


def _is_spelt(word: _Line, rows: list[_Line]) -> bool:
    """Whether the rows hold the line as a word, which tells a word from one more row."""
    target, stride = fold(word.text), rows[0].width + 1
    flat = " ".join(
        text if len(text := fold(row.cells or "")) == row.width else (row.cells or "").upper() for row in rows
    )
    runs = (flat[first::step] for step in (1, stride - 1, stride, stride + 1) for first in range(step))
    return any(target in run or target[::-1] in run for run in runs)


def format_puzzle(rows: tuple[str, ...], words: list[str]) -> str:
    return "\n".join([f"{len(rows)} {len(rows[0])}", *rows, *(["", ",".join(words)] if words else [])]) + "\n"
