"""The text that a Word file shows, as paragraphs and table rows."""

import io
from collections.abc import Collection, Iterator
from typing import Any

ENTRY_WORDS = 2  # in each line of a cell that is a column of entries, and no clue
# What was deleted with changes tracked, settings, and a second copy for older programs.
_GONE = ("del", "moveFrom", "pPr", "Fallback")
_SIGNS = {
    "tab": "\t",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "-",
    "txbxContent": "\n",
    "p": "\n",
}


def document_rows(file: io.BytesIO) -> list[list[str]]:
    import docx

    document = docx.Document(file)
    _drop_hidden_runs(document.element.body, document.styles.element)
    return list(_rows_within(document.element.body))


def _drop_hidden_runs(body: Any, styles: Any) -> None:
    """Text is hidden by its own setting or else by its style or its paragraph's."""
    hidden_styles = {style.styleId for style in styles.style_lst if _vanishes(style)}
    for run in body.xpath(".//w:r"):
        if _is_hidden(run, hidden_styles):
            run.getparent().remove(run)


def _vanishes(element: Any) -> bool | None:
    """None where it does not say."""
    settings = element.xpath("w:rPr/w:vanish")
    return settings[0].val if settings else None


def _is_hidden(run: Any, hidden_styles: Collection[str]) -> bool:
    if (own := _vanishes(run)) is not None:
        return own
    styles = run.xpath("w:rPr/w:rStyle/@w:val | ancestor::w:p[1]/w:pPr/w:pStyle/@w:val")
    return any(style in hidden_styles for style in styles)


def _rows_within(element: Any) -> Iterator[list[str]]:
    """Paragraphs and table rows, however deep they lie in other elements."""
    for child in element:
        name = _name(child)
        if name == "p":
            yield [_text_of(child).lstrip("\n")]
        elif name == "tr" and not any(_name(inner) == "tbl" for inner in child.iter()):
            cells = [_lines_of(cell) for cell in child.iter() if _name(cell) == "tc"]
            if _are_columns(cells):
                yield from ([line] for cell in cells for line in cell)
            else:
                yield [" ".join(cell) for cell in cells]
        elif name not in _GONE:
            yield from _rows_within(child)


def _lines_of(cell: Any) -> list[str]:
    """A line break parts them as a paragraph's end does."""
    paragraphs = ("".join(row) for row in _rows_within(cell))
    lines = (line for paragraph in paragraphs for line in paragraph.splitlines())
    return [line for line in lines if line.strip()]


def _are_columns(cells: list[list[str]]) -> bool:
    """Whether a row's cells are columns of entries.

    Several lines beside a cell of one may be its clue.
    """
    lone = [cell[0] for cell in cells if len(cell) == 1]
    stacked = [line for cell in cells if len(cell) > 1 for line in cell]
    if not lone or not stacked:
        return not lone
    are_short = all(len(line.split()) <= ENTRY_WORDS for line in stacked)
    cases = {(line.isupper(), line[0].isupper()) for line in (*lone, *stacked)}
    return are_short and len(cases) == 1


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _text_of(element: Any) -> str:
    name = _name(element)
    if name == "t":
        return element.text or ""
    if name in _GONE:
        return ""
    return _SIGNS.get(name, "") + "".join(map(_text_of, element))
