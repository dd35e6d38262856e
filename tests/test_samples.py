import json

import pytest

import sopaletras
from tests.support import SAMPLES, found, keys


@pytest.mark.parametrize(
    "path", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.stem
)
def test_sample_is_solved_with_nothing_typed(path):
    label = json.loads(path.read_text("utf-8"))
    results = sopaletras.solve(SAMPLES / label["file"])
    assert {result.status for result in results} == {"solved"}
    puzzles = [own for result in results for own in result.puzzles]
    for puzzle, truth in zip(puzzles, label["puzzles"], strict=True):
        assert list(puzzle.grid) == truth["grid"]
        assert found(puzzle) == keys(truth["words"])
