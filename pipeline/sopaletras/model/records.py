"""The contract's JSON records, made of plain dictionaries and lists. A field that does not apply is left out."""

from typing import Any

FORMAT = 1


def _lists(value: Any) -> Any:
    return [_lists(each) for each in value] if isinstance(value, tuple) else value


def _fields(value: Any, always: tuple[str, ...], optional: tuple[str, ...] = ()) -> dict[str, Any]:
    return {name: _lists(own) for name in always + optional if (own := getattr(value, name)) or name in always}


def _place(place: Any, *more: str) -> dict[str, Any]:
    cells = [list(cell) for cell in place.cells]
    return {"start": cells[0][:], "end": cells[-1][:], "direction": place.direction, "cells": cells} | _fields(
        place, (), ("bent", *more)
    )


def _word(word: Any) -> dict[str, Any]:
    record = {"word": word.word, "found": word.found}
    if word.place:
        record |= _place(word.place) | {"confidence": word.confidence}
    if word.others:
        record["others"] = [_place(place) for place in word.others]
    if word.suggestion:
        record["suggestion"] = _place(word.suggestion, "text", "confidence")
    return record | _fields(word, (), ("box", "discovered", "note", "repeats"))


def puzzle_record(puzzle: Any) -> dict[str, Any]:
    record = _fields(puzzle, ("grid", "centres", "unsure")) | {"words": list(map(_word, puzzle.words))}
    return record | _fields(puzzle, ("leftover",), ("tokens", "filled", "title"))


def page_record(result: Any) -> dict[str, Any]:
    record = {"format": FORMAT} | _fields(
        result, ("source", "page", "status", "message", "output", "width", "height", "unit")
    )
    record |= {"puzzles": list(map(puzzle_record, result.puzzles)), "warnings": list(result.warnings)}
    record["frames"] = [_fields(frame, ("warning", "box")) for frame in result.frames]
    if result.solutions:
        record["solutions"] = [_fields(solution, ("source", "pages")) for solution in result.solutions]
    if result.findings is not None:
        record["findings"] = [
            _fields(each, ("kind", "puzzle", "message"), ("word", "cells", "other_page")) for each in result.findings
        ]
    return record
