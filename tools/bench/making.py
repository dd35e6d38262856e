"""Making a class's sheets, beside word-search-generator in the same run."""

import io
import subprocess
from pathlib import Path

import numpy as np

import sopaletras
from tools.bench.timing import median_seconds
from tools.synth.texts.words import common_words

SHEETS, SIDE, WORDS = 30, 15, 20
# It prints its best time of three for the grids alone, and then with a PDF of each, and
# how many words it placed.
THEIRS = f"""
import sys, tempfile, time
from word_search_generator import WordSearch
def timed(saves):
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        puzzles = [WordSearch(sys.argv[1], level=3, size={SIDE}) for _ in range({SHEETS})]
        for at, puzzle in enumerate(puzzles if saves else ()):
            puzzle.save(f"{{folder}}/{{at}}.pdf")
    return time.perf_counter() - start, sum(len(puzzle.placed_words) for puzzle in puzzles)
print(*(f"{{min(timed(saves) for _ in range(3))}}" for saves in (False, True)))
"""


def compare(python: Path) -> None:
    """`python` is that of an environment that holds word-search-generator."""
    plain = [
        word for word in common_words("en") if word.isalpha() and 4 <= len(word) <= 9
    ]
    distinct = list(dict.fromkeys(plain))
    words = np.random.default_rng(0).choice(distinct, WORDS, replace=False).tolist()
    pupils = [f"Pupil {at}" for at in range(SHEETS)]
    options = {"words": words, "size": SIDE, "level": "hard", "pupils": pupils}
    made = sopaletras.make(**options)
    placed = sum(word.found for result in made for word in result.puzzles[0].words)
    grids = median_seconds(lambda: sopaletras.make(**options))
    whole = median_seconds(lambda: sopaletras.make(out=io.BytesIO(), **options))
    print(
        f"ours: {placed} words placed; the grids in {grids:.2f} s, and {whole:.2f} s with the PDFs of sheets and key"
    )
    theirs = subprocess.check_output([python, "-c", THEIRS, ",".join(words)], text=True)
    print(
        f"word-search-generator, as (seconds, words placed), without PDFs and with them: {theirs}"
    )
