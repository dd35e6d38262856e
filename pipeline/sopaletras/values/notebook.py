"""A result as a notebook shows it: each grid with its words tinted, beside its list."""

from collections.abc import Sequence
from html import escape

from sopaletras.values.results import Puzzle, Word

HUE_STEP = 137  # degrees, from one word's tint to the next
MAX_CELLS = 2500  # of a grid that is shown


def page_html(heading: str, puzzles: Sequence[Puzzle]) -> str:
    return f"<p><b>{escape(heading)}</b></p>" + "".join(map(_puzzle_html, puzzles))


def _tint(number: int) -> str:
    return f"background:hsl({number * HUE_STEP % 360},80%,82%);color:#000"


def _puzzle_html(puzzle: Puzzle) -> str:
    tints = {
        cell: _tint(at) for at, word in enumerate(puzzle.words) for cell in word.cells
    }
    is_shown = len(puzzle.grid) * len(puzzle.grid[0]) <= MAX_CELLS
    rows = []
    for row, tokens in enumerate(puzzle.tokens or puzzle.grid if is_shown else (), 1):
        styles = (
            f"text-align:center;padding:2px 6px;{tints.get((row, at), '')}"
            for at in range(1, len(tokens) + 1)
        )
        cells = (
            f'<td style="{style}">{escape(token)}</td>'
            for style, token in zip(styles, tokens, strict=True)
        )
        rows.append(f"<tr>{''.join(cells)}</tr>")
    words = "".join(
        _word_html(word, at) for at, word in enumerate(puzzle.words[:MAX_CELLS])
    )
    table = (
        f"<table><caption>{escape(puzzle.title or '')}</caption>{''.join(rows)}</table>"
    )
    return f'<div style="display:flex;gap:2em">{table}<ul>{words}</ul></div>'


def _word_html(word: Word, number: int) -> str:
    if not word.found:
        return f"<li><s>{escape(word.word)}</s></li>"
    return f'<li><span style="{_tint(number)}">{escape(word.word)}</span>{" ✓" * bool(word.marked)}</li>'
