"""The lines of a text puzzle, and which of them could be rows of cells."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from sopaletras.values import NO_CELL, UNREADABLE, WILDCARD
from sopaletras.values.letters import clusters, fold

MAX_TOKEN = 4  # letters in one cell
MAX_MEAN_TOKEN = 3  # a line of longer tokens is words
_SEPARATORS = re.compile(r'[\s,;|"│║┃]+')
_RULE = re.compile(r"(?=(?:.*[-=_~*\u2500-\u257f]){3})[-=_~+|:\s\u2500-\u257f]+|\*{3,}")
_SIGNS = (NO_CELL, UNREADABLE, WILDCARD)
_NO_SIGNS = str.maketrans("", "", "".join(_SIGNS))


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    # Where the line could be a row; a list where some cell has several characters.
    cells: str | list[str] | None
    spaced: bool

    @property
    def width(self) -> int:
        return len(self.cells or "")


def split_lines(texts: list[str]) -> list[Line]:
    """Those that hold something. A ruled line counts as blank."""
    unruled = (
        "" if not own[:1].isalnum() and _RULE.fullmatch(own) else own for own in texts
    )
    texts = _with_holes(list(unruled))
    lines = [
        _line(number, text.strip()) for number, text in enumerate(texts, 1) if text
    ]
    # Short words are cells only beside another row like them.
    for at, line in enumerate(lines):
        neighbours = (*lines[max(at - 1, 0) : at], *lines[at + 1 : at + 2])
        beside = neighbours if isinstance(line.cells, list) and line.spaced else (line,)
        spacing = (line.spaced, line.width)
        if all((other.spaced, other.width) != spacing for other in beside):
            lines[at] = replace(line, cells=None)
    return lines


def _line(number: int, text: str) -> Line:
    if text.isalnum():
        return Line(number, text, text, spaced=False)
    tokens = [token for token in _SEPARATORS.split(text) if token]
    spaced, letters = len(tokens) > 1, "".join(tokens)
    are_single = not spaced or len(letters) == len(tokens)
    if letters and are_single and f"0{letters.translate(_NO_SIGNS)}".isalnum():
        return Line(number, text, letters, spaced)
    cells = tokens if spaced else clusters(letters)
    sizes = [len(clusters(cell)) for cell in cells]
    lettered = (cell for cell in cells if cell not in _SIGNS)
    is_row = all(own[0].isalnum() and len(fold(own)) >= len(own) for own in lettered)
    is_short_on_average = sum(sizes) < MAX_MEAN_TOKEN * len(cells)
    is_short = is_short_on_average and max(sizes) <= MAX_TOKEN
    return Line(number, text, cells if is_row and is_short else None, spaced)


def _fields(text: str) -> tuple[str, list[str]] | None:
    """The separator and the fields of a line of single letters and empty places."""
    # The last is a size line.
    if not text or text.isalnum() or re.fullmatch(r"\d\W\d\W*", text):
        return None
    if separator := next((each for each in "\t,;|" if each in text), ""):
        fields = [field.strip(' "') for field in text.split(separator)]
        return (separator, fields) if all(len(field) < 2 for field in fields) else None
    indent = (len(text) - len(text.lstrip())) % 2
    if text[indent + 1 :: 2].strip():
        return None
    return " ", [field.strip() for field in text[indent::2]]


def _with_holes(texts: list[str]) -> list[str]:
    """With a sign for each empty field or space where a shaped grid has no cell."""
    filled: list[str] = []
    for separator, group in groupby(
        ((text, _fields(text)) for text in texts), lambda pair: pair[1] and pair[1][0]
    ):
        own, split = zip(*group, strict=True)
        rows = [fields for _, fields in split] if separator else []
        used = sorted({at for row in rows for at, field in enumerate(row) if field})
        holed = sum(any(not row[at] for at in used if at < len(row)) for row in rows)
        # Editors drop white space at a line's end. Any other short row is a slip.
        is_padded = holed > 1 and separator in "\t "
        is_one_ragged = holed == 1 and len(set(map(len, rows))) > 1
        if holed and (separator != " " or is_padded) and not is_one_ragged:
            own = tuple(
                " ".join(
                    row[at] or NO_CELL if at < len(row) else NO_CELL * is_padded
                    for at in used
                )
                for row in rows
            )
        filled += own
    return filled
