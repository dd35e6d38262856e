"""Results as JSON records, and back.

Their shape is that of the classes in `results`, but for the places.

A place is written out as its `start`, `end`, `direction` and `cells`, and a word holds
those of its own place.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from itertools import pairwise
from typing import Any, TypeVar

from sopaletras.values.notices import SopaError
from sopaletras.values.reading import NO_CELL
from sopaletras.values.results import DIRECTIONS, Place, Puzzle, Word

FORMAT = 1
_PLACE_FIELDS = {field.name for field in fields(Place)}

Record = dict[str, Any]
Page = TypeVar("Page")


def to_record(value: Any) -> Any:
    """Any of those values, as dictionaries and lists."""
    if isinstance(value, tuple):
        return [to_record(each) for each in value]
    if not is_dataclass(value):
        return value
    record = {}
    for field in fields(Word if isinstance(value, Word) else value):
        own = getattr(value, field.name)
        if not field.name.startswith("_") and (own != field.default or field.metadata):
            record[field.name] = to_record(own)
    if isinstance(value, Word):
        place = record.pop("place", {})
        return {"word": value.word, "found": value.found} | place | record
    if isinstance(value, Place):
        return _written_out(value) | {
            name: own for name, own in record.items() if name not in _PLACE_FIELDS
        }
    return record


def _written_out(place: Place) -> Record:
    cells = [list(cell) for cell in place.cells]
    ends = {"start": cells[0][:], "end": cells[-1][:]}
    record = ends | {"direction": place.direction, "cells": cells}
    return record | {"bent": True} if place.bent else record


def from_record(
    record: Mapping[str, Any], kind: type[Page], check: Callable[[Page], None]
) -> Page:
    """`check` raises ValueError for what the types cannot say."""
    import msgspec

    try:
        if record.get("format", FORMAT) != FORMAT:
            raise ValueError(f"format {record['format']} is unknown")
        puzzles = [
            {"centres": None, "unsure": [], "leftover": ""}
            | own
            | {"words": list(map(_word_fields, own["words"]))}
            for own in record.get("puzzles", ())
        ]
        result = msgspec.convert(
            {"source": "", "page": 1, **record, "puzzles": puzzles}, kind
        )
        check(result)
    except KeyError as error:
        raise SopaError("bad_record", cause=f"{error} is missing") from None
    except (msgspec.ValidationError, ValueError, TypeError, AttributeError) as error:
        raise SopaError("bad_record", cause=str(error)) from None
    return result


def _word_fields(record: Record) -> Record:
    is_placed, guess = record["found"] and record.get("cells"), record.get("suggestion")
    return record | {
        "place": _place_fields(record) if is_placed else None,
        "others": list(map(_place_fields, record.get("others", ()))),
        "suggestion": guess and _place_fields(guess),
    }


def _place_fields(record: Record) -> Record:
    path = record["cells"] if record.get("bent") else []
    return record | {"length": len(record["cells"]), "path": path}


def check_puzzle(puzzle: Puzzle) -> None:
    check_shape(puzzle.grid, puzzle.centres, puzzle.tokens)
    of_words = ((word.place, word.suggestion, *word.others) for word in puzzle.words)
    places = [place for own in of_words for place in own if place]
    if not all(place.direction in DIRECTIONS and place.length for place in places):
        raise ValueError("a place needs a direction and cells")
    runs = [place.cells for place in places]
    runs += [stray.cells for stray in puzzle.strays or ()]
    steps = {(b[0] - a[0], b[1] - a[1]) for run in runs for a, b in pairwise(run)}
    if not all(runs) or not steps <= set(DIRECTIONS.values()):
        raise ValueError("a word's cells must touch")
    on_runs = (cell for run in runs for cell in run)
    for row, column in (*on_runs, *(own[:2] for own in puzzle.filled), *puzzle.unsure):
        is_inside = 0 < row <= len(puzzle.grid) and 0 < column <= len(puzzle.grid[0])
        if not is_inside or puzzle.grid[row - 1][column - 1] == NO_CELL:
            raise ValueError("a word runs off the grid")


def check_shape(grid: Any, centres: Any, tokens: Any) -> None:
    """Raises ValueError unless these are like rectangles, with every cell's centre."""
    widths = list(map(len, grid))
    are_alike = all(
        rows is None or list(map(len, rows)) == widths for rows in (centres, tokens)
    )
    if len(set(widths)) != 1 or not widths[0] or not are_alike:
        raise ValueError(
            "every row of grid, centres and tokens must have the same length"
        )
    if not all(token for row in tokens or () for token in row):
        raise ValueError("a token cannot be empty")
    for letters, points in zip(grid, centres or (), strict=False):
        pairs = zip(letters, points, strict=True)
        if any(point is None and letter != NO_CELL for letter, point in pairs):
            raise ValueError("only a '.' cell may have no centre")


def json_schemas(page: type, reference: str) -> dict[str, Record]:
    """The JSON Schema of each class.

    `reference` is the form of a link to one, with `{name}` in it.
    """
    import msgspec

    _, schemas = msgspec.json.schema_components([page], ref_template=reference)
    for schema in schemas.values():
        every = schema["properties"]
        schema["properties"] = {
            own: every[own] for own in every if not own.startswith("_")
        }
    cell, flag = schemas["Place"]["properties"]["start"], {"type": "boolean"}
    direction = {"enum": list(DIRECTIONS)}
    place = {"start": cell, "end": cell, "direction": direction, "bent": flag}
    place["cells"] = {"type": "array", "items": cell}
    for name in ("Place", "Suggestion", "Word"):
        schema = schemas[name]
        fields, of_place = schema["properties"], (*_PLACE_FIELDS, "place")
        own = {field: kind for field, kind in fields.items() if field not in of_place}
        schema["properties"] = place | own
        schema["required"] = [
            "cells" if field == "length" else field for field in schema["required"]
        ]
    schemas["Word"]["properties"]["found"] = flag
    schemas["PageResult"]["properties"]["format"] = {"const": FORMAT}
    return schemas
