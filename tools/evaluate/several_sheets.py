"""Score pictures of several sheets, beside the same sheets taken alone."""

from collections import Counter
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import numpy as np
from PIL import Image

import sopaletras
from sopaletras.values import PageResult
from tools.evaluate.cases import Scored, label_of, unseen_fonts
from tools.evaluate.scoring import score_page
from tools.synth.sheets.worksheet import Worksheet, make_worksheet
from tools.synth.spreads import KINDS, arranged, book_page, random_taking, taken

SEEDS_PER_PICTURE = 100


def _worksheets(seed: int, wanted: int) -> list[Worksheet]:
    """Each has one puzzle, with a list."""
    sheets = (
        make_worksheet(own, unseen_fonts()) for own in count(seed * SEEDS_PER_PICTURE)
    )
    listed = (
        sheet for sheet in sheets if len(sheet.puzzles) == 1 and sheet.puzzles[0].words
    )
    return list(islice(listed, wanted))


def _faults(sheet: Worksheet, result: PageResult) -> list[str]:
    tally, faults = score_page([label_of(sheet.puzzles[0])], result, None, False)
    return [] if tally["pages right"] else faults


def score_several(keep: Path | None, seed: int) -> list[Scored]:
    """A sheet counts as silent only where it is right alone, and wrong with no warning
    here.
    """
    rng = np.random.default_rng([seed, 6])
    kind = KINDS[seed % len(KINDS)]
    sheets = _worksheets(seed, 4 if kind == "four up" else 2)
    folios = list(islice(count(2 * int(rng.integers(2, 60))), len(sheets)))
    pages = list(map(book_page, sheets, folios))
    shot = random_taking(kind, rng)
    picture = taken(arranged(kind, pages, rng), shot, rng)
    (together,) = sopaletras.solve(picture)
    parts = together.by_sheet()
    is_parted = len(parts) == len(sheets)
    if not is_parted:
        parts = [
            replace(together, puzzles=together.puzzles[at : at + 1])
            for at in range(len(sheets))
        ]

    tally, faults = (
        Counter(pictures=1, parted=is_parted),
        ["not parted"] * (not is_parted),
    )
    for sheet, page, folio, part in zip(sheets, pages, folios, parts, strict=True):
        (alone,) = sopaletras.solve(taken(page, shot, rng))
        own, own_alone = _faults(sheet, part), _faults(sheet, alone)
        tally["sheets in view"] += 1
        tally["right together"] += not own
        tally["right alone"] += not own_alone
        tally["folios"] += part.folio == str(folio)
        is_silent = "SILENT" in own and not own_alone
        tally["silent"] += is_silent
        tally["silent and not parted"] += is_silent and not is_parted
        if not own_alone:
            faults += own
    if faults and keep:
        keep.mkdir(parents=True, exist_ok=True)
        Image.fromarray(picture).save(keep / f"{seed}.png")
    return [(f"{seed} {kind}", tally, faults)]
