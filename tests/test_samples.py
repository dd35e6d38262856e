import json

import pytest

import sopaletras
from tests.support import SAMPLES, found, keys


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_sample_is_solved_with_nothing_typed(path):
    label = json.loads(path.read_text("utf-8"))
    for result, truth in zip(sopaletras.solve(SAMPLES / label["file"]), label["puzzles"], strict=True):
        (puzzle,) = result.puzzles
        assert (result.status, list(puzzle.grid), found(puzzle)) == ("solved", truth["grid"], keys(truth["words"]))
