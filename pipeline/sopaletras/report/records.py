"""The contract's JSON record of a page."""

from typing import Any

from sopaletras.model import PageResult, Place, Puzzle, Word

FORMAT = 1


def _place(place: Place) -> dict[str, Any]:
    record = {"start": place.start, "end": place.end, "direction": place.direction, "cells": place.cells}
    return record | {"bent": True} if place.bent else record


def _word(word: Word) -> dict[str, Any]:
    record: dict[str, Any] = {"word": word.word, "found": word.found}
    if word.place:
        record |= _place(word.place) | {"confidence": word.confidence}
    if word.others:
        record["others"] = [_place(place) for place in word.others]
    if word.suggestion:
        record["suggestion"] = _place(word.suggestion) | {"text": word.suggestion.text}
        if word.suggestion.confidence is not None:
            record["suggestion"]["confidence"] = word.suggestion.confidence
    if word.note:
        record["note"] = word.note
    if word.box:
        record["box"] = word.box
    if word.discovered:
        record["discovered"] = True
    return record


def puzzle_record(puzzle: Puzzle) -> dict[str, Any]:
    fields = {name: value for name, value in vars(puzzle).items() if value or name not in ("tokens", "filled")}
    return fields | {"words": [_word(word) for word in puzzle.words]}


def page_record(result: PageResult) -> dict[str, Any]:
    nested = {"puzzles": list(map(puzzle_record, result.puzzles)), "frames": list(map(vars, result.frames))}
    return {"format": FORMAT} | vars(result) | nested
