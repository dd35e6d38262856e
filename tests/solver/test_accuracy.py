"""A floor under the share of whole pages that come out right.

Any stage of the list that gets worse lowers it.
"""

from collections import Counter

import sopaletras
from tests.support import laid_out, rng
from tools.evaluate.cases import label_of
from tools.evaluate.scoring import score_page
from tools.synth.layout.factory import TWISTS, Recipe, make_page
from tools.synth.layout.fonts import bundled_fonts
from tools.synth.pictures import take

MEDIA = ("thumbnail", "photo")
LAYOUTS = (*TWISTS, "chips", "part hidden", "wrapped", "sideways", "scattered")


def test_small_and_photographed_pages_of_every_layout_keep_their_score():
    total = Counter()
    for seed, (twist, medium) in enumerate(
        (twist, medium) for twist in LAYOUTS for medium in MEDIA
    ):
        sheet = make_page(seed, bundled_fonts(), Recipe("worksheet", **laid_out(twist)))
        printed = take(
            sheet, rng(seed), medium, letter=6 if medium == "thumbnail" else 10
        )
        (result,) = sopaletras.solve(printed.data)
        total.update(
            score_page(list(map(label_of, sheet.puzzles)), result, None, False)[0]
        )
    assert total["pages"] == 2 * len(LAYOUTS)
    assert total["pages right"] >= 57
    assert total["silent"] <= 2
    assert total["alarms"] <= 7
