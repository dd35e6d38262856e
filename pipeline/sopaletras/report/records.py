"""The contract's JSON record of a page."""

from typing import Any

from sopaletras.model import PageResult, Place, Puzzle, Word

FORMAT = 1


def _place(place: Place) -> dict[str, Any]:
    return {"start": place.start, "end": place.end, "direction": place.direction, "cells": place.cells}


def _word(word: Word) -> dict[str, Any]:
    record: dict[str, Any] = {"word": word.word, "found": word.found}
    if word.place:
        record |= _place(word.place) | {"confidence": word.confidence}
    if word.others:
        record["others"] = [_place(place) for place in word.others]
    if word.suggestion:
        record["suggestion"] = _place(word.suggestion) | {"text": word.suggestion.text}
    if word.box:
        record["box"] = word.box
    if word.discovered:
        record["discovered"] = True
    return record


def puzzle_record(puzzle: Puzzle) -> dict[str, Any]:
    return vars(puzzle) | {"words": [_word(word) for word in puzzle.words]}


def page_record(result: PageResult) -> dict[str, Any]:
    return {"format": FORMAT} | vars(result) | {"puzzles": [puzzle_record(puzzle) for puzzle in result.puzzles]}
