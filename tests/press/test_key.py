import pypdfium2
import pytest

import sopaletras
from tests.support import SAMPLES, page, rng
from tools.synth.texts.puzzle import make_puzzle


def text_of(path):
    with pypdfium2.PdfDocument(path) as document:
        return [each.get_textpage().get_text_range() for each in document]


def as_file(truth, *more):
    return "\n".join([*truth.rows, "", ",".join([*truth.words, *more])]).encode()


@pytest.mark.parametrize("style", ["colour", "bw"])
def test_key_is_read_back_as_the_same_grids(tmp_path, style):
    truths = [make_puzzle(rng(seed), (12, 12), 10) for seed in range(5)]
    sopaletras.key(
        [as_file(truth) for truth in truths], out=tmp_path / "key.pdf", style=style
    )
    sheets = sopaletras.solve(tmp_path / "key.pdf")
    grids = [[puzzle.grid for puzzle in sheet.puzzles] for sheet in sheets]
    assert grids == [[truth.rows for truth in truths[:4]], [truths[4].rows]]


def test_key_lies_beside_its_book_with_each_title_and_page(sopa, tmp_path):
    (tmp_path / "book.pdf").write_bytes((SAMPLES / "book.pdf").read_bytes())
    assert sopa("key", "book.pdf", "--per-page", 1, "--paper", "Letter").code == 0
    for result, text in zip(
        sopaletras.solve("book.pdf"), text_of("book.key.pdf"), strict=True
    ):
        assert f"Word Search p. {int(result.folio)}" in text
    assert pypdfium2.PdfDocument("book.key.pdf")[0].get_size() == (612, 792)


def test_answers_style_has_no_filler_and_names_what_was_not_found(tmp_path):
    options = {"words": "φως,<b>GATO", "style": "answers"}
    sopaletras.key([["ΦΩΣZ", "QЖWK"]], out=tmp_path / "key.pdf", **options)
    (text,) = text_of(tmp_path / "key.pdf")
    assert "ΦΩΣ" in text.replace(" ", "") and "Ж" not in text
    assert "Not found: <b>GATO." in text


def test_run_with_no_puzzle_writes_no_key(tmp_path):
    (result,) = sopaletras.key(page()[1].pixels[:100], out=tmp_path / "key.pdf")
    assert (result.status, list(tmp_path.iterdir())) == ("no_puzzle", [])


def test_grid_with_no_words_is_left_out_and_named(sopa, tmp_path):
    (tmp_path / "pets.txt").write_text("Pets\n2 3\nCAT\nDOG\ncat,dog")
    (tmp_path / "boggle.txt").write_text("2 4\nQXZW\nJKVY")
    outcome = sopa("key", "pets.txt", "boggle.txt", "--out", "key.pdf")
    assert "boggle.txt: a grid with no words is left out" in outcome.err
    (text,) = text_of("key.pdf")
    assert ("Pets" in text, "boggle" in text, "Q" in text) == (True, False, False)
    (alone,) = sopaletras.key("boggle.txt", out="none.pdf")
    assert (alone.output, (tmp_path / "none.pdf").exists()) == (None, False)


def test_title_that_is_corrected_in_the_text_reaches_the_key(sopa, tmp_path):
    sopa("read", SAMPLES / "photo.jpg", "--out", "photo.txt")
    text = (tmp_path / "photo.txt").read_text()
    assert "# Title: Sopa de letras\n" in text
    (tmp_path / "photo.txt").write_text(text.replace("Sopa de letras", "Redes"))
    sopa("key", SAMPLES / "photo.jpg", "--grid", "photo.txt", "--out", "key.pdf")
    assert text_of("key.pdf")[0].split()[:2] == ["Redes", "photo"]
