"""Compare a page's result with its label, stage by stage."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sopaletras.values import (
    NO_CELL,
    UNREADABLE,
    WILDCARD,
    Cell,
    PageResult,
    Puzzle,
    Reading,
)
from sopaletras.values.letters import fold, fold_cell
from tools.evaluate.stages import STAGES, faults_by_stage

SHARES = {
    "shapes": "grids",
    "cells right": "cells",
    "entries read": "entries",
    "entries listed": "entries",
    "words placed": "words",
    "words placed or guessed": "words",
    "pages right": "pages",
    "refused": "pages with no puzzle",
    "marks right": "marks",
    "right where read": "words read",
    "sheets right": "sheets",
    "strays right": "sheets",
    "parted": "pictures",
    "right together": "sheets in view",
    "right alone": "sheets in view",
    "folios": "sheets in view",
    "names right": "sheets",
}
COUNTS = (
    "wrong",
    "invented",
    "extra grids",
    "silent",
    "silent and not parted",
    "missing, wrongly told",
    "alarms",
    "taken for another kind",
    *STAGES,
)


@dataclass(frozen=True)
class Label:
    """One puzzle. An unknown cell is `?`."""

    rows: Sequence[Sequence[str]]
    words: Sequence[str]
    absent: Sequence[str] = ()
    # Where the letters alone cannot tell.
    places: dict[str, list[tuple[Cell, ...]]] = field(default_factory=dict)
    is_printed: bool = True  # the whole list is on the page
    is_plain: bool = False  # straight words, in Latin letters, one a cell
    marked: Sequence[str] | None = None  # the words that a pen has marked
    strays: int = 0  # its marks on no listed word

    @staticmethod
    def of(puzzle: Mapping[str, Any]) -> "Label":
        """From its record in a label's file."""
        places = {
            word: [tuple(map(tuple, cells)) for cells in paths]
            for word, paths in puzzle.get("places", {}).items()
        }
        return Label(
            puzzle["grid"],
            puzzle["words"],
            puzzle.get("absent", ()),
            places,
            puzzle["words_printed"],
            marked=puzzle.get("marked_words"),
            strays=puzzle.get("strays", 0),
        )

    def record(self) -> dict[str, Any]:
        record = {"grid": self.rows, "words": self.words, "absent": self.absent}
        record |= {"places": self.places, "words_printed": self.is_printed}
        marks = {"marked_words": self.marked, "strays": self.strays}
        return record if self.marked is None else record | marks

    def spells(self, word: str, cells: Sequence[Cell]) -> bool:
        def letters(path: Sequence[Cell]) -> str:
            return "".join(
                fold_cell(self.rows[row - 1][column - 1]) for row, column in path
            )

        if not all(
            row <= len(self.rows) and column <= len(self.rows[0])
            for row, column in cells
        ):
            return False
        if stated := {fold(text): paths for text, paths in self.places.items()}.get(
            fold(word)
        ):
            return any(
                tuple(cells) == path
                or (letters(cells) == letters(path) and UNREADABLE not in letters(path))
                for path in stated
            )
        key = (
            fold(word)
            if any("Ñ" in row for row in self.rows)
            else fold(word).replace("Ñ", "N")
        )
        return len(key) == len(letters(cells)) and all(
            printed in (own, UNREADABLE)
            for own, printed in zip(key, letters(cells), strict=True)
        )


def score_page(
    labels: Sequence[Label], result: PageResult, reading: Reading | None, typed: bool
) -> tuple[Counter[str], list[str]]:
    """The counts, and what went wrong. With the `reading`, the lines are scored too."""
    tally, faults = Counter[str](), list[str]()
    if not labels:
        is_refused = not result.puzzles
        tally.update({"pages with no puzzle": 1, "refused": is_refused})
        tally["failed"] = int(not is_refused)
        return tally, [] if is_refused else ["not refused"]
    lines = [fold(line.text) for line in reading.lines] if reading else []
    for at, label in enumerate(labels):
        puzzle = (
            result.puzzles[at]
            if at < len(result.puzzles)
            else Puzzle(("",), None, (), (), "")
        )
        own, misread = (
            _score_words(label, puzzle, typed, tally),
            _score_grid(label, puzzle, tally),
        )
        faults += own + misread * bool(own)
        if label.is_printed and not typed and puzzle.centres:
            stages = faults_by_stage(
                set(map(fold, label.words)),
                {fold(word.word) for word in puzzle.words},
                lines,
            )
            tally.update(stages)
            faults += [f"({stage})" for stage in stages]
            tally["entries read"] += sum(
                fold(word) in "".join(lines) for word in label.words
            )
    tally["extra grids"] = max(len(result.puzzles) - len(labels), 0)
    faults += ["extra grid"] * tally["extra grids"]
    is_whole = typed or all(label.is_printed for label in labels)
    is_alarm = not faults and is_whole and bool(result.warnings)
    tally.update(
        {"pages": is_whole, "pages right": is_whole and not faults, "alarms": is_alarm}
    )
    tally["failed"] = bool(faults)
    tally["silent"] = bool(faults) and result.status == "solved" and not result.message
    return tally, ["SILENT"] * tally["silent"] + faults + list(result.warnings) * bool(
        faults or is_alarm
    )


def _score_grid(label: Label, puzzle: Puzzle, tally: Counter[str]) -> list[str]:
    known = {
        (r, c): fold_cell(text)
        for r, row in enumerate(label.rows)
        for c, text in enumerate(row)
        if text != UNREADABLE
    }
    is_shaped = list(map(len, puzzle.grid)) == list(map(len, label.rows))
    read = puzzle.tokens or puzzle.grid
    wrong = [
        cell
        for cell, text in known.items()
        if not is_shaped or fold_cell(read[cell[0]][cell[1]]) != text
    ]
    tally.update(
        {
            "grids": 1,
            "shapes": is_shaped,
            "cells": len(known),
            "cells right": len(known) - len(wrong),
        }
    )
    tally["taken for another kind"] += label.is_plain and bool(
        puzzle.tokens
        or puzzle.filled
        or any(word.bent for word in puzzle.words)
        or WILDCARD in "".join(puzzle.grid)
    )
    if not is_shaped:
        return [
            f"{len(puzzle.grid)} x {len(puzzle.grid[0])}, not {len(label.rows)} x {len(label.rows[0])}"
        ]
    return [
        " ".join(f"{known[r, c]}>{read[r][c]}" for r, c in wrong[:6]).replace(
            NO_CELL, "·"
        )
    ] * bool(wrong)


def _score_words(
    label: Label, puzzle: Puzzle, typed: bool, tally: Counter[str]
) -> list[str]:
    listed, answers = (
        set(map(fold, label.words)),
        {fold(word.word): word for word in puzzle.words},
    )
    due = listed - set(map(fold, label.absent)) if typed or label.is_printed else set()
    right = {
        key
        for key, word in answers.items()
        if word.found and label.spells(word.word, word.cells)
    }
    guessed = {
        key
        for key, word in answers.items()
        if word.suggestion and label.spells(word.word, word.suggestion.cells)
    }
    faults = {
        "wrong": {key for key, word in answers.items() if word.found} - right,
        "missed": due - right,
    }
    tally.update(
        {
            "words": len(due),
            "words placed": len(due & right),
            "words placed or guessed": len(due & (right | guessed)),
        }
    )
    if label.is_printed and not typed:
        faults |= {
            "invented": answers.keys() - listed,
            "dropped": listed - due - answers.keys(),
        }
        tally.update(
            {
                "entries": len(listed),
                "entries listed": len(listed & answers.keys()),
                "invented": len(faults["invented"]),
            }
        )
    tally["wrong"] += len(faults["wrong"])
    return [
        f"{name} {','.join(sorted(words)[:5])}"
        for name, words in faults.items()
        if words
    ]


def score_marks(label: Label, result: PageResult) -> tuple[Counter[str], list[str]]:
    """The counts, and what went wrong. A mark is wrong too where its word was not read."""
    puzzle = result.puzzles[0] if result.puzzles else Puzzle(("",), None, (), (), "")
    said = {fold(word.word): word.marked for word in puzzle.words}
    marked = set(map(fold, label.marked or ()))
    keys = [fold(word) for word in label.words if word not in label.absent]
    wrong = [key for key in keys if said.get(key) is not (key in marked)]
    read = [key for key in keys if said.get(key) is not None]
    strays = len(puzzle.strays or ())
    counts = {
        "sheets": 1,
        "marks": len(keys),
        "marks right": len(keys) - len(wrong),
        "sheets right": not wrong,
        "failed": bool(wrong),
        "strays right": strays == label.strays,
        "silent": bool(wrong) and result.status == "solved" and not result.message,
        "alarms": not wrong and bool(result.warnings),
        "words read": len(read),
        "right where read": len(set(read) - set(wrong)),
    }
    faults = [f"{'mark' if key in read else 'unread'} {key}" for key in wrong[:4]]
    faults += [f"{strays} strays"] * (strays != label.strays)
    return Counter(counts), ["SILENT"] * counts["silent"] + faults + list(
        result.warnings
    )


def summary(tally: Counter[str]) -> str:
    shares = [
        f"{name} {tally[name] / tally[of]:.2%} of {tally[of]}"
        for name, of in SHARES.items()
        if tally[of] and name in tally
    ]
    return ", ".join(
        [*shares, *(f"{name} {tally[name]}" for name in COUNTS if name in tally)]
    )
