import hashlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

import sopaletras
from sopaletras.ocr.lines import read_lines
from sopaletras.ocr.spelling import pool
from sopaletras.runtime.networks import CELLS, DETECTOR, GRIDS, LINES, ROLES
from sopaletras.values.alphabets import ALPHABETS
from tests.support import EXAMPLE, SAMPLES, font_of, found, keys, needs, rng, solve_one
from tools.synth.layout.plain import FONTS, Style, typeset
from tools.synth.texts.puzzle import make_puzzle

NETWORKS = [CELLS, DETECTOR, GRIDS, LINES, ROLES]
FOREIGN = {
    "greek": ["ΘΑΛΑΣΣΑ", "ΗΛΙΟΣ", "ΔΕΝΤΡΟ"],
    "cyrillic": ["СОБАКА", "ЖИРАФ", "ДЕРЕВО"],
}


def foreign_page(alphabet):
    truth = make_puzzle(
        rng(), (10, 10), FOREIGN[alphabet], filler=ALPHABETS[alphabet].basic
    )
    return typeset(truth, Style(furniture=False)).pixels


def test_all_the_shipped_models_come_to_under_fifteen_megabytes():
    package = Path(sopaletras.__file__).parent
    files = [*package.rglob("*.onnx"), *package.rglob("*.npy")]
    assert {network.path for network in NETWORKS} < set(files)
    assert sum(path.stat().st_size for path in files) < 15_000_000


@pytest.mark.parametrize("network", NETWORKS, ids=lambda network: network.path.stem)
def test_manifest_is_that_of_the_weights_beside_it(network):
    digest = hashlib.sha256(network.path.read_bytes()).hexdigest()
    assert digest.startswith(network.manifest["version"])


def test_look_alike_cells_settle_a_doubtful_one():
    probabilities = np.array([[0.01, 0.99]] * 3 + [[0.6, 0.4], [0.6, 0.4]])
    features = np.array([[1.0, 0]] * 4 + [[0, 1]])
    assert pool(probabilities, features).argmax(1).tolist() == [1, 1, 1, 1, 0]


@needs("tesseract")
def test_tesseract_reads_the_grid_and_the_list():
    puzzle = solve_one(SAMPLES / "photo.jpg", ocr="tesseract")
    assert list(puzzle.grid) == EXAMPLE["grid"]
    assert found(puzzle) == keys(EXAMPLE["words"])


@pytest.mark.parametrize(
    "alphabet",
    [
        pytest.param("greek", marks=needs("tesseract", "ell")),
        pytest.param("cyrillic", marks=needs("tesseract", "rus")),
    ],
)
def test_tesseract_reads_other_alphabets(alphabet):
    words = [word.lower() for word in FOREIGN[alphabet]]
    assert found(
        solve_one(foreign_page(alphabet), words, ocr="tesseract", alphabet=alphabet)
    ) == keys(words)


@pytest.mark.parametrize("alphabet", FOREIGN)
def test_builtin_reader_tells_the_alphabet_from_the_page(alphabet):
    assert found(solve_one(foreign_page(alphabet))) == keys(FOREIGN[alphabet])


@needs("tesseract")
def test_tesseract_names_the_alphabet_to_ask_for():
    (result,) = sopaletras.solve(foreign_page("greek"), ["CAT"], ocr="tesseract")
    assert (result.puzzles, "--alphabet greek" in result.message) == ((), True)


def test_script_that_is_not_read_says_so():
    truth = make_puzzle(rng(), (10, 10), 0, filler="אבגדהזחטכלמנעפצקרשת")
    (result,) = sopaletras.solve(typeset(truth, Style()).pixels, ["שלום"])
    assert (result.status, result.warnings) == ("no_puzzle", ("foreign_alphabet",))


def test_missing_tesseract_says_how_to_install_it(sopa, monkeypatch):
    monkeypatch.setattr("pytesseract.pytesseract.tesseract_cmd", "/nowhere/tesseract")
    outcome = sopa(
        "solve", SAMPLES / "photo.jpg", "--ocr", "tesseract", "--format", "none"
    )
    assert outcome.code == 2
    assert "apt-get install tesseract-ocr" in outcome.err


@pytest.mark.parametrize("gap", [60, 80, 100, 130])
def test_very_wide_gap_in_a_line_is_a_space(gap):
    picture, font = Image.new("L", (560, 48), 255), font_of(FONTS[0], 30)
    ImageDraw.Draw(picture).text((12, 39), "SEGURIDAD", 0, font, "ls")
    ImageDraw.Draw(picture).text(
        (12 + font.getlength("SEGURIDAD") + gap, 39), "OCULTO", 0, font, "ls"
    )
    assert read_lines([np.asarray(picture.resize((373, 32)))], "latin")[
        0
    ].text.split() == ["SEGURIDAD", "OCULTO"]
