"""What the command shows: results on stdout; progress, notices and errors on stderr."""

import os
import sys
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager
from pathlib import Path

from sopaletras.overlay.colours import choose_colours
from sopaletras.report.printable import printable
from sopaletras.report.sentences import sentences
from sopaletras.values import NO_CELL, PageResult, Puzzle, text

MAX_SHOWN_SIDE = 100  # cells
MAX_LISTED_CELLS = 20
MAX_NOTICES = 200  # words of one puzzle, whose second places are told
LIGHT_GROUND = 128  # grey level, from which black letters read better than white


def tell(line: str) -> None:
    print(printable(line), file=sys.stderr)


def tell_saved(paths: list[Path], lang: str) -> None:
    """Name these outputs, and take them off the list."""
    while paths:
        tell(text("saved", lang, path=str(paths.pop(0))))


def tell_passed_over(files: Sized, lang: str) -> None:
    if len(files):
        tell(text("passed_over", lang, count=len(files)))


def show_answers(
    result: PageResult, heading: str | None, lang: str, *, leftover: bool, hint: bool
) -> None:
    if heading and result.puzzles:
        print(printable(f"== {heading}"))
    for number, puzzle in enumerate(result.puzzles, 1):
        if len(result.puzzles) > 1 or result.sheets:
            print(printable(f"-- {_puzzle_name(puzzle, number, lang)}"))
        fits = max(len(puzzle.grid), len(puzzle.grid[0])) <= MAX_SHOWN_SIDE
        if sys.stdout.isatty() and fits:
            print(_coloured_grid(puzzle, hint=hint), end="\n\n")
        lines = sentences(puzzle, lang, leftover=leftover, hint=hint)
        sys.stdout.writelines(printable(line) + "\n" for line in lines)
        sys.stdout.flush()
        twice = (word for word in puzzle.words[:MAX_NOTICES] if word.others)
        for word in (word for word in twice if not (hint or word.bent or word.marked)):
            tell(
                text(
                    "second_place",
                    lang,
                    word=word.word,
                    row=word.others[0].start[0],
                    column=word.others[0].start[1],
                )
            )
        if puzzle.bending_inferred and "bending_inferred" not in result.warnings:
            tell(text("bending_inferred", lang))
        if puzzle.unsure:
            cells = " ".join(
                f"({row},{column})" for row, column in puzzle.unsure[:MAX_LISTED_CELLS]
            )
            more = " ..." if len(puzzle.unsure) > MAX_LISTED_CELLS else ""
            tell(text("unsure", lang, cells=cells + more))


def _puzzle_name(puzzle: Puzzle, number: int, lang: str) -> str:
    name = text("puzzle", lang, number=number)
    if puzzle.sheet and puzzle.folio:
        name += f", {text('printed_page', lang, folio=puzzle.folio)}"
    return f"{name}: {puzzle.title}" if puzzle.sheet and puzzle.title else name


def _coloured_grid(puzzle: Puzzle, *, hint: bool) -> str:
    """Where colour is not wanted, the words' letters are the capitals."""
    plain = bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM") == "dumb"
    texts = puzzle.tokens or puzzle.grid
    width = max(len(token) for row in texts for token in row) + 1
    shown = [[token.lower() if plain else token for token in row] for row in texts]
    cells = [[own.replace(NO_CELL, " ").ljust(width) for own in row] for row in shown]
    for word, (red, green, blue) in zip(
        puzzle.words, choose_colours(puzzle.words), strict=True
    ):
        ink = 30 if 0.3 * red + 0.59 * green + 0.11 * blue > LIGHT_GROUND else 97
        for row, column in word.cells[: 0 if word.marked else 1 if hint else None]:
            letter = texts[row - 1][column - 1].ljust(width)
            coloured = f"\x1b[1;{ink};48;2;{red};{green};{blue}m{letter}\x1b[0m"
            cells[row - 1][column - 1] = letter if plain else coloured
    return "\n".join(
        f"{number:3}  {''.join(row)}" for number, row in enumerate(cells, 1)
    )


@contextmanager
def progress_bar(pages: int) -> Iterator[Callable[[], None]]:
    """Yields the call that counts one page."""
    if pages < 2 or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import (
        BarColumn,
        MofNCompleteColumn,
        Progress,
        TimeRemainingColumn,
    )

    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    console = Console(stderr=True, soft_wrap=True)
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task("", total=pages)
        yield lambda: bar.advance(task)
