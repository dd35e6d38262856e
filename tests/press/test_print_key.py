"""What print-on-demand guides ask of a key, read back from the PDF."""

import numpy as np
import pikepdf
import pypdfium2
import pytest

import sopaletras
from tests.support import SAMPLES, rng
from tools.synth.texts.puzzle import make_puzzle

TRUTHS = [make_puzzle(rng(seed), (15, 15), 15) for seed in range(8)]
PUZZLES = [
    "\n".join([*truth.rows, "", ",".join(truth.words)]).encode() for truth in TRUTHS
]


def operands(pdf, operator):
    steps = (step for page in pdf.pages for step in pikepdf.parse_content_stream(page))
    return [step.operands for step in steps if str(step.operator) == operator]


def margins(page):
    """Left, top, right and bottom, in points."""
    ink = np.asarray(page.render(1, grayscale=True).to_pil()) < 250
    columns, rows = np.flatnonzero(ink.any(0)), np.flatnonzero(ink.any(1))
    return columns[0], rows[0], ink.shape[1] - 1 - columns[-1], len(ink) - 1 - rows[-1]


@pytest.mark.parametrize(
    ("paper", "size"), [("6x9", (432, 648)), ("8.5x11", (612, 792))]
)
def test_key_in_black_can_go_to_press(tmp_path, paper, size):
    path = tmp_path / "key.pdf"
    options = {"style": "bw", "gutter": "0.4in", "heading": "Answers", "first_page": 87}
    results = sopaletras.key(PUZZLES, out=path, paper=paper, jobs=1, **options)
    assert not any(result.warnings for result in results)
    with pikepdf.open(path) as pdf:
        assert min(float(own[1]) for own in operands(pdf, "Tf")) >= 7
        assert min(float(own[0]) for own in operands(pdf, "w")) >= 0.75
        assert operands(pdf, "G")
        assert not any(operands(pdf, name) for name in ("rg", "RG", "k", "K", "gs"))
        fonts = [font for page in pdf.pages for font in page.Resources.Font.values()]
        assert all("/FontFile2" in font.FontDescriptor for font in fonts)
    right_hand, left_hand = pages = list(pypdfium2.PdfDocument(path))
    assert right_hand.get_size() == size
    assert min(margins(right_hand) + margins(left_hand)) >= 18
    assert margins(right_hand)[0] > margins(left_hand)[0] + 20
    for number, page in enumerate(pages, 87):
        assert {"Answers", str(number)} <= set(
            page.get_textpage().get_text_range().split()
        )


def test_type_that_is_too_small_is_warned_of(sopa, tmp_path):
    for at, data in enumerate(PUZZLES[:2]):
        (tmp_path / f"{at}.txt").write_bytes(data)
    layout = ("--paper", "4x6", "--per-page", 9, "--style", "bw")
    call = ("key", "0.txt", "1.txt", *layout, "--out", "key.pdf")
    assert "fewer puzzles a sheet" in sopa(*call).err


def test_key_is_appended_to_a_copy_of_the_book_at_its_size(tmp_path):
    sopaletras.key(
        SAMPLES / "book.pdf", out=tmp_path / "whole.pdf", append=True, jobs=1
    )
    pages = list(pypdfium2.PdfDocument(tmp_path / "whole.pdf"))
    assert len(pages) == 3
    assert pages[2].get_size() in [
        pytest.approx(page.get_size(), abs=0.1) for page in pages[:2]
    ]
