"""Compare a page's result with its label, stage by stage."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from sopaletras.values import NO_CELL, UNREADABLE, Cell, PageResult, Puzzle, Reading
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
    "names right": "sheets",
}
COUNTS = ("wrong", "invented", "extra grids", "silent", "alarms", "wrongly missing")
NO_PUZZLE = Puzzle(("",), None, (), (), "")


@dataclass(frozen=True)
class Label:
    """One puzzle. An unknown cell is `?`."""

    rows: Sequence[Sequence[str]]
    words: Sequence[str]
    absent: Sequence[str] = ()
    # Where the letters alone cannot tell.
    places: dict[str, list[tuple[Cell, ...]]] = field(default_factory=dict)
    is_printed: bool = True  # the whole list is on the page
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
        if (np.max(cells, 0) > (len(self.rows), len(self.rows[0]))).any():
            return False
        key, letters = fold(word), self._letters(cells)
        stated = {fold(text): paths for text, paths in self.places.items()}
        if paths := stated.get(key):
            is_alike = (
                letters in map(self._letters, paths) and UNREADABLE not in letters
            )
            return is_alike or tuple(cells) in paths
        if not any("Ñ" in row for row in self.rows):
            key = key.replace("Ñ", "N")
        pairs = zip(key, letters, strict=False)
        return len(key) == len(letters) and all(b in (a, UNREADABLE) for a, b in pairs)

    def _letters(self, cells: Sequence[Cell]) -> str:
        return "".join(fold_cell(self.rows[r - 1][c - 1]) for r, c in cells)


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
    puzzles = [*result.puzzles, *[NO_PUZZLE] * len(labels)]
    for label, puzzle in zip(labels, puzzles, strict=False):
        own = _score_words(label, puzzle, typed, tally)
        faults += own + _score_grid(label, puzzle, tally) * bool(own)
        if reading and label.is_printed and not typed and puzzle.centres:
            listed = list(map(fold, label.words))
            answers = {fold(word.word) for word in puzzle.words}
            tally.update(stages := faults_by_stage(set(listed), answers, lines))
            faults += [f"({stage})" for stage in stages]
            tally["entries read"] += sum(key in "".join(lines) for key in listed)
    tally["extra grids"] = max(len(result.puzzles) - len(labels), 0)
    faults += ["extra grid"] * tally["extra grids"]
    tally["pages"] = int(typed or all(label.is_printed for label in labels))
    tally["pages right"] = int(tally["pages"] and not faults)
    tally["alarms"] = int(tally["pages right"] and bool(result.warnings))
    tally["failed"] = bool(faults)
    tally["silent"] = bool(faults) and result.status == "solved" and not result.message
    warnings = result.warnings if faults or tally["alarms"] else ()
    return tally, [*["SILENT"] * tally["silent"], *faults, *warnings]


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
    tally.update(grids=1, shapes=is_shaped, cells=len(known))
    tally["cells right"] += len(known) - len(wrong)
    if not is_shaped:
        shapes = (f"{len(own)} x {len(own[0])}" for own in (puzzle.grid, label.rows))
        return [", not ".join(shapes)]
    misread = " ".join(f"{known[r, c]}>{read[r][c]}" for r, c in wrong[:6])
    return [misread.replace(NO_CELL, "·")] if wrong else []


def _score_words(
    label: Label, puzzle: Puzzle, typed: bool, tally: Counter[str]
) -> list[str]:
    listed = set(map(fold, label.words))
    answers = {fold(word.word): word for word in puzzle.words}
    due = listed - set(map(fold, label.absent)) if typed or label.is_printed else set()
    found = {key for key, word in answers.items() if word.found}
    right = {key for key in found if label.spells(key, answers[key].cells)}
    guesses = {key: word.suggestion for key, word in answers.items() if word.suggestion}
    guessed = {key for key, own in guesses.items() if label.spells(key, own.cells)}
    faults = {"wrong": found - right, "missed": due - right}
    tally.update(words=len(due), wrong=len(faults["wrong"]))
    tally["words placed"] += len(due & right)
    tally["words placed or guessed"] += len(due & (right | guessed))
    if label.is_printed and not typed:
        faults["invented"] = answers.keys() - listed
        faults["dropped"] = listed - due - answers.keys()
        tally.update(entries=len(listed), invented=len(faults["invented"]))
        tally["entries listed"] += len(listed & answers.keys())
    named = {name: ",".join(sorted(words)[:5]) for name, words in faults.items()}
    return [f"{name} {words}" for name, words in named.items() if words]


def score_marks(label: Label, result: PageResult) -> tuple[Counter[str], list[str]]:
    """The counts, and what went wrong. An unread word's mark is wrong too."""
    puzzle = result.puzzles[0] if result.puzzles else NO_PUZZLE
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
    return Counter(counts), [*["SILENT"] * counts["silent"], *faults, *result.warnings]


def summary(tally: Counter[str]) -> str:
    shares = [
        f"{name} {tally[name] / tally[of]:.2%} of {tally[of]}"
        for name, of in SHARES.items()
        if tally[of] and name in tally
    ]
    counts = [f"{name} {tally[name]}" for name in (*COUNTS, *STAGES) if name in tally]
    return ", ".join(shares + counts)
