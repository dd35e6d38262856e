import os
from pathlib import Path

import numpy as np
import pikepdf
import pypdfium2
import pytest
from PIL import Image

import sopaletras
from sopaletras.ocr.typeset.corrections import SCANNER_ODDS, correct_cells
from sopaletras.values import Letters, TextLayer
from tests.digital import add_digital_page, show_text
from tests.support import encoded, found, keys, page, rng, solve_one, write_book
from tools.synth.layout.plain import Style, draw_list, typeset
from tools.synth.texts.puzzle import make_puzzle

BLANK = np.full((900, 700, 3), 255, np.uint8)


def list_page(truth):
    sheet = Image.fromarray(BLANK)
    sheet.paste(draw_list(list(truth.words), Style(letter=22), 500), (80, 120))
    return np.asarray(sheet)


def rendered(path, number=0):
    with pypdfium2.PdfDocument(path) as document:
        return np.asarray(document[number].render(2).to_pil().convert("RGB")).astype(
            int
        )


def scans(path):
    with pikepdf.open(path) as pdf:
        return [each.Resources.XObject.Scan.read_raw_bytes() for each in pdf.pages]


def test_book_keeps_every_page_and_pairs_lists_across_pages(sopa):
    first, a = page(0)
    (second, b), (third, c) = (page(seed, list_at="none") for seed in (1, 2))
    lists = [list_page(second), list_page(third)]
    write_book("book.pdf", [BLANK, a.pixels, b.pixels, *lists, c.pixels])
    outcome = sopa("solve", "book.pdf", "--json")
    statuses = " ".join(record["status"] for record in outcome.records)
    assert statuses == "no_puzzle solved solved no_puzzle no_puzzle solved"
    for truth, at in ((first, 1), (second, 2), (third, 5)):
        assert keys(
            word["word"] for word in outcome.records[at]["puzzles"][0]["words"]
        ) == keys(truth.words)
    assert (outcome.code, outcome.err) == (
        0,
        "Pages: 6. Solved: 3. With no puzzle: 3. To check by eye: 0.\n",
    )
    assert scans("book.solved.pdf") == scans("book.pdf")
    assert (rendered("book.solved.pdf", 3) == rendered("book.pdf", 3)).all()


def test_each_puzzle_of_a_spread_takes_its_own_list():
    pages = [page(seed, list_at="right") for seed in range(4)]
    height, width = (
        max(sheet.pixels.shape[axis] for _, sheet in pages) for axis in (0, 1)
    )
    spread = Image.new("RGB", (2 * width, 2 * height), "white")
    for at, (_, sheet) in enumerate(pages):
        spread.paste(Image.fromarray(sheet.pixels), (at % 2 * width, at // 2 * height))
    (result,) = sopaletras.solve(np.asarray(spread))
    assert [puzzle.grid for puzzle in result.puzzles] == [
        truth.rows for truth, _ in pages
    ]
    assert [keys(word.word for word in puzzle.words) for puzzle in result.puzzles] == [
        keys(truth.words) for truth, _ in pages
    ]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_marks_sit_on_the_letters_of_a_turned_and_cropped_page(tmp_path, rotation):
    truth, _ = page()
    with pikepdf.new() as pdf:
        sheet = add_digital_page(pdf, truth)
        sheet.Rotate, sheet.CropBox = rotation, [40, 300, 560, 800]
        sheet.contents_add(b" q 2 0 0 2 9 9 cm")  # left open, as careless producers do
        pdf.save(tmp_path / "in.pdf")
    puzzle = solve_one(tmp_path / "in.pdf", out=tmp_path / "out.pdf")
    assert (puzzle.grid, found(puzzle)) == (truth.rows, keys(truth.words))
    before, after = rendered(tmp_path / "in.pdf"), rendered(tmp_path / "out.pdf")
    used = {cell for word in puzzle.words for cell in word.cells}
    for row, column in np.ndindex(8, 9):
        x, y = (2 * np.array(puzzle.centres[row][column])).astype(int)
        assert before[y - 10 : y + 10, x - 10 : x + 10].min() < 100
        assert (
            (np.ptp(after[y - 10 : y + 10, x - 10 : x + 10], axis=2) > 12).mean() > 0.3
        ) == ((row + 1, column + 1) in used)
    with pikepdf.open(tmp_path / "out.pdf") as pdf:
        layers = pdf.Root.OCProperties
        layers.D.OFF, layers.D.ON = layers.D.ON, []
        pdf.save(tmp_path / "off.pdf")
    assert (rendered(tmp_path / "off.pdf") == before).all()


def test_scanners_bad_text_does_not_overrule_the_picture(tmp_path, monkeypatch):
    truth, sheet = page()
    with pikepdf.open(write_book(tmp_path / "scan.pdf", [sheet.pixels])) as pdf:
        points = sheet.centres * (0.72, -0.72) + (-7, len(sheet.pixels) * 0.72 - 7)
        claims = [
            ("X" if r == c == 2 else letter, *points[r, c])
            for r, row in enumerate(truth.rows)
            for c, letter in enumerate(row)
        ]
        show_text(pdf.pages[0], claims, 20, visible=False)
        pdf.save(tmp_path / "ocr.pdf")
    assert truth.rows[2][2] != "X"
    heard = []
    monkeypatch.setattr(
        "sopaletras.ocr.typeset.corrections.correct_cells",
        lambda *given: heard.append((given[0], correct_cells(*given))) or heard[-1][1],
    )
    assert solve_one(tmp_path / "ocr.pdf", truth.words).grid == truth.rows
    ((before, after),) = heard
    cell, x = 2 * len(truth.rows[0]) + 2, before.alphabet.index("X")
    assert after.probabilities[cell, x] / before.probabilities[
        cell, x
    ] == pytest.approx(SCANNER_ODDS, rel=0.01)


def test_scanners_text_only_tips_a_doubtful_cell():
    centres = np.arange(40.0).reshape(20, 2) * 10
    shares = np.array([[0.6, 0.4], [0.99, 0.01]] + [[1.0, 0]] * 18)
    letters = Letters("latin", "OQ", shares, np.array(["O"] * 20, object))
    scanned = TextLayer("QQ" + "O" * 18, centres, True)
    assert list(correct_cells(letters, centres, 8, scanned).printed[:2]) == ["Q", "O"]


def test_born_digital_text_settles_a_doubtful_cell():
    centres = np.arange(40.0).reshape(20, 2) * 10
    shares = np.array([[0.9, 0.1]] + [[1.0, 0]] * 19)
    letters = Letters("latin", "OQ", shares, np.array(["O"] * 20, object))
    honest = TextLayer("Q" + "O" * 19, centres, False)
    assert correct_cells(letters, centres, 8, honest).printed[0] == "Q"
    lying = TextLayer("Q" * 20, centres, False)
    assert correct_cells(letters, centres, 8, lying).printed[0] == "O"


def test_encrypted_or_damaged_pdf_does_not_stop_the_rest_and_stays_encrypted(sopa):
    write_book("good.pdf", [page()[1].pixels])
    Path("torn.pdf").write_bytes(Path("good.pdf").read_bytes()[:300])
    with pikepdf.open("good.pdf") as pdf:
        pdf.save(
            "locked.pdf", encryption=pikepdf.Encryption(user="clave", owner="otra")
        )
    outcome = sopa("solve", "locked.pdf", "torn.pdf", "good.pdf", "--json")
    statuses = [record["status"] for record in outcome.records]
    assert (outcome.code, statuses) == (2, ["error", "error", "solved"])
    assert "locked.pdf: The PDF is encrypted" in outcome.err
    assert "torn.pdf: The PDF is damaged" in outcome.err
    assert sopa("solve", "locked.pdf", "--password", "clave").code == 0
    with pytest.raises(pikepdf.PasswordError):
        pikepdf.open("locked.solved.pdf")


def test_tiff_pages_become_pictures_or_one_pdf(sopa):
    first, *rest = (Image.fromarray(page(seed)[1].pixels) for seed in range(3))
    first.save("scan.tif", save_all=True, append_images=rest)
    words = ",".join([*page(0)[0].words, *page(2)[0].words])
    flags = ("--pages", "1,3-", "--format", "jpg", "--out", "keys", "--words", words)
    assert sopa("solve", "scan.tif", *flags).code == 0
    names = sorted(os.listdir("keys"))
    assert names == ["scan.p001.solved.jpg", "scan.p003.solved.jpg"]
    sopa("solve", "scan.tif", "--out", "key.pdf", "--words", words)
    with pikepdf.open("key.pdf") as pdf:
        assert len(pdf.pages) == 3


def test_folder_is_walked_in_natural_order_without_its_own_outputs(tmp_path):
    truth, sheet = page()
    names = ["p2.bmp", "p2.png", "p10.png", "sub/p2.png"]
    (tmp_path / "sub").mkdir()
    for name in names:
        (tmp_path / name).write_bytes(encoded(sheet.pixels))
    for _ in range(2):
        results = list(sopaletras.solve_all(tmp_path, truth.words))
        assert [result.source for result in results] == [
            str(tmp_path / name) for name in names
        ]
        outputs = {result.output for result in results}
        assert sum(Path(output).is_file() for output in outputs) == 4


def test_corrected_book_needs_no_new_ocr(sopa, monkeypatch):
    write_book("book.pdf", [page(seed)[1].pixels for seed in range(2)])
    assert sopa("read", "book.pdf").code == 0
    edited = Path("book.read/book.p002.read.txt")
    row = page(1)[0].rows[0]
    rows = edited.read_text().replace(row, "ZZYZX" + row[5:]).rpartition("\n\n")[0]
    edited.write_text(rows + "\n\nZZYZX")
    submit = "sopaletras.batch.workers.Pool.submit"
    monkeypatch.setattr(submit, lambda *_: pytest.fail("a page was read again"))
    records = sopa("solve", "book.pdf", "--grid", "book.read", "--json").records
    first, second = (record["puzzles"][0] for record in records)
    assert keys(word["word"] for word in first["words"] if word["found"]) == keys(
        page(0)[0].words
    )
    assert [(word["word"], word["start"]) for word in second["words"]] == [
        ("ZZYZX", [1, 1])
    ]


def test_summary_names_each_page_to_check_with_its_reason_and_its_counts_add_up(sopa):
    truth, sheet = page()
    lacking = typeset(
        truth, Style(letter=22, furniture=False), [*truth.words, "ZEPPELIN"]
    ).pixels
    write_book("book.pdf", [BLANK, sheet.pixels, lacking])
    assert sopa("solve", "book.pdf", "--format", "none").err.splitlines() == [
        "Pages: 3. Solved: 1. With no puzzle: 1. To check by eye: 1.",
        "Check book.pdf, page 3: Not found: ZEPPELIN.",
    ]


def test_list_that_begins_under_the_grid_goes_on_overleaf(tmp_path):
    truth, style = make_puzzle(rng(), (12, 12), 12), Style(letter=22, furniture=False)
    words, rest = list(truth.words), Image.fromarray(BLANK)
    rest.paste(draw_list(words[8:], style, 500), (80, 60))
    sheets = [typeset(truth, style, words[:8]).pixels, np.asarray(rest)]
    book = write_book(tmp_path / "book.pdf", sheets)
    assert found(sopaletras.solve(book)[0].puzzles[0]) == keys(words)


def test_puzzles_of_a_spread_come_in_the_order_of_their_numbers():
    titles = (f"Puzzle {number}" for number in (11, 13, 12, 14))
    pages = [page(seed, title=title) for seed, title in enumerate(titles)]
    height, width = (
        max(sheet.pixels.shape[axis] for _, sheet in pages) for axis in (0, 1)
    )
    spread = Image.new("RGB", (2 * width, 2 * height), "white")
    for at, (_, sheet) in enumerate(pages):
        spread.paste(Image.fromarray(sheet.pixels), (at % 2 * width, at // 2 * height))
    (result,) = sopaletras.solve(np.asarray(spread))
    assert [puzzle.grid for puzzle in result.puzzles] == [
        pages[at][0].rows for at in (0, 2, 1, 3)
    ]
