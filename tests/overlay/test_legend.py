"""Words that the picture does not print stand under it."""

import io

import numpy as np
import pikepdf
import pypdfium2
import pytest

import sopaletras
from sopaletras.overlay.legend import MAX_WORDS, with_legend
from sopaletras.values.options import DrawOptions
from tests.digital import add_digital_page
from tests.support import found, keys, page, solve_one

TRUTH, BARE = page(list_at="none")


def drawn(pixels, words, **options):
    return sopaletras.draw(pixels, sopaletras.solve(pixels, words), **options)


def test_typed_words_can_be_read_from_the_legend(tmp_path):
    out = tmp_path / "out.png"
    sopaletras.solve(BARE.pixels, TRUTH.words, out=out, style="bw", flat=True)
    assert found(solve_one(BARE.pixels, out)) == keys(TRUTH.words)


def test_picture_grows_only_for_a_legend_that_is_asked_for_and_needed():
    listed = page()[1].pixels
    assert drawn(BARE.pixels, TRUTH.words).shape == BARE.pixels.shape
    assert drawn(listed, None, numbers=True).shape == listed.shape
    height, width, _ = drawn(BARE.pixels, TRUTH.words, numbers=True).shape
    assert (height > len(BARE.pixels), width) == (True, BARE.pixels.shape[1])


def test_long_list_gives_the_words_that_were_found():
    absent = [f"QQ{number}" for number in range(MAX_WORDS)]
    (result,) = sopaletras.solve(BARE.pixels, [*absent, *TRUTH.words])
    longer, _ = with_legend(result, DrawOptions())
    assert keys(own.word for own in longer.puzzles[0].words if own.box) == keys(
        TRUTH.words
    )


@pytest.mark.parametrize("turn", [0, 90])
def test_page_of_a_pdf_grows_at_its_foot(turn):
    with pikepdf.new() as pdf:
        add_digital_page(pdf, TRUTH).Rotate = turn
        pdf.save(file := io.BytesIO())
    sopaletras.solve(
        file.getvalue(), TRUTH.words, out=(out := io.BytesIO()), numbers=True
    )
    pages = (pypdfium2.PdfDocument(own.getvalue())[0] for own in (file, out))
    before, after = (np.asarray(own.render().to_pil(), int) for own in pages)
    assert after.shape[1] == before.shape[1]
    assert (np.ptp(after[len(before) :], axis=2) > 30).mean() > 0.05
