"""A grid's list may be in the photo before it, or after it."""

import pytest
from PIL import Image

from tests.support import keys, list_alone, page

TRUTHS, SHEETS = zip(*(page(seed, list_at="none") for seed in (0, 1)), strict=True)


@pytest.fixture
def solve(sopa):
    for name, truth, sheet in zip("ab", TRUTHS, SHEETS, strict=True):
        Image.fromarray(sheet.pixels).save(f"{name}.png")
        list_alone(truth.words).save(f"{name}-list.png")
    return lambda names: sopa(
        "solve", *(f"{own}.png" for own in names.split()), "--json"
    )


def words_of(records):
    puzzles = {own["source"]: each for own in records for each in own["puzzles"]}
    return {
        source: keys(
            word["word"]
            for word in puzzle["words"]
            if word["found"] and "box" not in word
        )
        for source, puzzle in puzzles.items()
    }


@pytest.mark.parametrize(
    "names",
    [
        "a a-list b b-list",
        "a-list a b-list b",
        "a a-list b-list b",
        "a-list a b b-list",
    ],
)
def test_each_grid_takes_the_list_beside_it(solve, names):
    outcome = solve(names)
    due = {"a.png": keys(TRUTHS[0].words), "b.png": keys(TRUTHS[1].words)}
    assert words_of(outcome.records) == due
    lists = {
        own["source"]: own["list_of"] for own in outcome.records if "list_of" in own
    }
    assert lists == {"a-list.png": "a.png", "b-list.png": "b.png"}
    assert (outcome.code, "No word search" in outcome.err) == (0, False)


def test_another_grids_list_is_not_taken(solve):
    outcome = solve("a b-list")
    assert [own["status"] for own in outcome.records] == ["no_words", "no_puzzle"]
    assert outcome.code == 1
