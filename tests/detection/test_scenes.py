import numpy as np
import pytest
from PIL import Image

import sopaletras
from sopaletras.values.letters import fold
from tests.scenes import KINDS, blot, list_in_next_row, make_scene
from tests.support import found, keys, known_fault, page, rng, solve_one, worksheet
from tools.synth.camera.lens import Shot, photograph
from tools.synth.camera.wear import thumb
from tools.synth.layout.plain import FONTS, Style, typeset
from tools.synth.texts.puzzle import Truth, make_puzzle

HARD = [
    ("tilt", 50),
    ("turn", 45),
    ("turn", 90),
    ("turn", 180),
    ("curl", 1.5),
    ("gutter", 0.6),
    ("shadow", 0.7),
    ("glare", 0.7),
    ("blur", 0.08),
    ("noise", 20),
    ("show_through", 0.25),
    ("quality", 20),
    ("letter", 10),
    ("screen", 0.2),
    ("pattern", 0.2),
    ("pen", 0.5),
    ("side", 4),
    ("side", 60),
    *(
        (kind, strength)
        for kind in ("shape", "colours", "page")
        for strength in KINDS[kind]
    ),
]


@pytest.mark.parametrize(
    ("seed", "case"),
    [
        known_fault(seed, case, reason="a pen's stroke makes a sure E of a C")
        if case == ("pen", 0.5)
        else (seed, case)
        for seed, case in enumerate(HARD)
    ],
    ids=[f"{kind} {strength}" for kind, strength in HARD],
)
def test_every_centre_lies_in_its_true_cell_and_every_word_is_found(seed, case):
    scene = make_scene(seed, *case)
    puzzle = solve_one(scene.pixels, scene.truth.words)
    assert [[letter == "." for letter in row] for row in puzzle.grid] == [
        [letter == "." for letter in row] for row in scene.truth.rows
    ]
    for row, centres in enumerate(puzzle.centres):
        for column, centre in enumerate(centres):
            if centre:
                nearest = np.linalg.norm(scene.centres - centre, axis=2).argmin()
                assert nearest == row * len(centres) + column
    assert found(puzzle) == keys(scene.truth.words)


@pytest.mark.parametrize(
    ("filler", "style"),
    [
        ("IIIIHETLJ", Style(rules="none")),
        ("WWMVNO", Style(rules="none", pitch=(1.8, 1.8))),
        ("BDPQLIJGA", Style(lower=True)),
        ("NÑÁAÉEOÓUÜ", Style()),
        ("ABCDEFGH", Style(pitch=(4.7, 1.8), rules="cells")),
    ],
    ids=["bare I", "wide letters", "lower case", "accents", "wide cells"],
)
def test_every_cell_is_read_as_printed(filler, style):
    truth = make_puzzle(rng(), (8, 9), 0, filler=filler)
    assert solve_one(typeset(truth, style).pixels, ["X"]).grid == truth.rows


@pytest.mark.parametrize(
    ("ink", "paper"),
    [((179, 179, 179), (0, 255, 255)), ((200, 40, 40), (20, 130, 60))],
    ids=["grey on cyan", "red on green"],
)
def test_print_that_differs_from_its_paper_only_in_hue_is_read(ink, paper):
    truth, sheet = page(ink=ink, paper=paper)
    puzzle = solve_one(sheet.pixels)
    assert (puzzle.grid, found(puzzle)) == (truth.rows, keys(truth.words))


@pytest.mark.parametrize(
    ("slip", "seed"),
    [(0.6, 3), (1.5, 0), known_fault(0.6, 4, reason="rows that nearly touch are lost")],
)
def test_grid_stays_whole_where_a_feeder_slipped(slip, seed):
    truth, sheet = page(seed, size=(13, 12), rules="cells", list_at="right")
    scan = photograph(sheet, 22, Shot(letter=22, slip=slip), rng(seed))
    assert solve_one(scan.pixels, truth.words).grid == truth.rows


def test_light_grid_is_found_beside_a_dark_logo():
    truth, sheet = page(ink=(255, 255, 255), paper=(110, 50, 150), list_at="none")
    _, logo = page(1, (5, 6), 2, letter=8, list_at="none", rules="cells", title="")
    pixels = np.pad(sheet.pixels, ((400, 300), (300, 300), (0, 0)), constant_values=255)
    pixels[: len(logo.pixels), : logo.pixels.shape[1]] = logo.pixels
    (result,) = sopaletras.solve(pixels, truth.words)
    assert truth.rows in [puzzle.grid for puzzle in result.puzzles]


def test_list_on_the_grids_own_rows_is_not_swallowed():
    truth, sheet = page(2, list_at="right", list_size=1.0, rules="none")
    assert solve_one(sheet.pixels, truth.words).grid == truth.rows


@pytest.mark.parametrize("seed", [19, 25, 26, 33, 36, 37])
def test_list_where_the_next_row_would_be_is_no_row(seed):
    scene = list_in_next_row(seed, FONTS[seed % len(FONTS)])
    puzzle = solve_one(scene.pixels)
    assert (puzzle.grid, found(puzzle)) == (scene.truth.rows, keys(scene.truth.words))


@pytest.mark.parametrize("seed", [3, 6, 9, 17, 19, 24])
def test_numbers_beside_a_grid_are_no_cells(seed):
    content, data = worksheet(seed, twists=frozenset({"numbered"}))
    assert solve_one(data, ["X"]).grid == content.truth.rows


@pytest.mark.parametrize("hidden", [1, 2, 3])
def test_entry_whose_start_is_under_a_thumb_is_completed(hidden):
    truth = make_puzzle(rng(), (11, 11), ["LETTUCE", "PINEAPPLE", "CARROT", "ONION"])
    style = Style(FONTS[2], 24, list_at="left", list_size=1, furniture=False)
    sheet = typeset(truth, style)
    (left, top), *_, (_, bottom) = solve_one(sheet.pixels).words[1].box
    tip = np.array([left + 20 * hidden, (top + bottom) / 2])
    held = thumb(sheet.pixels, rng(hidden), tip, 0, 44)
    assert found(solve_one(held)) == keys(truth.words)


def test_shadow_that_begins_at_an_entrys_end_hides_nothing():
    truth = make_puzzle(rng(), (11, 11), ["BROTHERS", "LETTUCE", "CARROT", "ONION"])
    entries = ["BROTHER", "LETTUCE", "CARROT", "ONION"]
    style = Style(FONTS[2], 24, list_at="right", list_size=1, furniture=False)
    pixels = typeset(truth, style, entries).pixels.copy()
    right = int(solve_one(pixels).words[0].box[1][0])
    pixels[:, right + 4 :] = pixels[:, right + 4 :] * 0.75
    assert found(solve_one(pixels)) == set(entries)


def test_row_and_column_labels_are_not_cells():
    truth, _ = page()
    labelled = Truth(
        (".ABCDEFGHI", *(f"{at}{row}" for at, row in enumerate(truth.rows, 1))), {}
    )
    unruled = typeset(labelled, Style(rules="none")).pixels
    assert solve_one(unruled, ["X"]).grid == truth.rows


def test_covered_letters_keep_their_cells_and_their_words():
    truth = make_puzzle(rng(), (10, 10), ["MARIPOSA", "ELEFANTE"])
    covered = np.zeros((10, 10), bool)
    for place in truth.words.values():
        covered[place.cells[3][0] - 1, place.cells[3][1] - 1] = True
    blotted = blot(typeset(truth, Style()), covered, Style(), rng())
    puzzle = solve_one(blotted.pixels, truth.words)
    assert puzzle.grid == truth.rows
    assert set(puzzle.unsure) == {place.cells[3] for place in truth.words.values()}


def test_region_picks_one_grid_and_keeps_page_coordinates():
    (_, left), (truth, right) = page(0, list_at="none"), page(1, list_at="none")
    width, height = left.pixels.shape[1::-1]
    both = np.hstack([left.pixels, right.pixels])
    puzzle = solve_one(both, truth.words, region=(width, 0, width, height))
    assert puzzle.grid == truth.rows
    assert np.abs(np.array(puzzle.centres) - right.centres - (width, 0)).max() < 4


@pytest.mark.parametrize("side", ["right", "bottom"])
def test_grid_cut_by_the_frame_says_which_edge(side):
    truth, sheet = page(size=(10, 10))
    x, y = sheet.centres[7, 7].astype(int)
    (result,) = sopaletras.solve(
        sheet.pixels[:, :x] if side == "right" else sheet.pixels[:y], truth.words
    )
    assert f"{side} edge is cut off" in result.message
    assert result.warnings == ("grid_cut_off",)
    assert result.frames[0].warning == "grid_cut_off"


def test_tightly_cropped_grid_is_not_called_cut_off():
    truth, sheet = page(rules="none")
    left, top = (sheet.centres[0, 0] - 15).astype(int)
    right, bottom = (sheet.centres[-1, -1] + 15).astype(int)
    (result,) = sopaletras.solve(sheet.pixels[top:bottom, left:right], truth.words)
    assert (result.status, result.message) == ("solved", None)


def test_blurred_grid_is_refused_with_advice():
    scene = make_scene(1, "blur", 0.4)
    (result,) = sopaletras.solve(scene.pixels, scene.truth.words)
    assert (result.status, result.puzzles) == ("no_puzzle", ())
    assert result.warnings == ("too_blurred",)
    assert "blurred" in result.message


def test_tiny_grid_gets_advice_and_no_word_in_a_wrong_place():
    scene = make_scene(1, "letter", 2.6)
    (result,) = sopaletras.solve(scene.pixels, scene.truth.words)
    (puzzle,) = result.puzzles
    assert [
        word.place in (None, scene.truth.words[word.word]) for word in puzzle.words
    ] == [True] * len(scene.truth.words)
    assert "small_print" in result.warnings


def test_array_of_floats_is_a_picture():
    truth, sheet = page()
    grey = np.asarray(Image.fromarray(sheet.pixels).convert("L")) / 255
    assert fold("".join(solve_one(grey, truth.words).grid)) == "".join(truth.rows)


@pytest.mark.parametrize("dash", [(7, 7), (13, 6)], ids=["dots", "dashes"])
def test_frame_of_dots_at_the_grids_own_pitch_is_not_cells(dash):
    truth, sheet = page(rules="none", list_at="none")
    pixels = sheet.pixels.copy()
    for x, y in (sheet.centres[-1] + (0, 44)).astype(int):
        pixels[y - dash[1] : y + dash[1], x - dash[0] : x + dash[0]] = 0
    assert solve_one(pixels, ["X"]).grid == truth.rows


def test_whole_border_line_stays_where_specks_crowd_half_of_it():
    truth, sheet = page(rules="none", list_at="none")
    pixels = sheet.pixels.copy()
    for x, y in (sheet.centres[-1, :4] + (0, 24)).astype(int):
        pixels[y - 3 : y + 3, x - 8 : x + 8] = 0
    assert solve_one(pixels, ["X"]).grid == truth.rows


def test_grid_on_the_back_of_the_page_adds_no_columns():
    truth, sheet = page(size=(12, 9), rules="none", list_at="none", title="")
    pixels = np.pad(sheet.pixels, ((0, 0), (0, 88), (0, 0)), constant_values=255)
    left, right = (sheet.centres[0, [0, 1], 0] + (-22, 22)).astype(int)
    start = int(sheet.centres[0, -1, 0]) + 22
    pixels[:, start : start + 88] = 255 - 0.25 * (
        255 - sheet.pixels[:, left:right][:, ::-1]
    )
    assert solve_one(pixels, ["X"]).grid == truth.rows


def test_ones_that_look_like_the_letter_are_digits_among_digits():
    truth = make_puzzle(rng(), (9, 9), 0, filler="II23456789")
    puzzle = solve_one(typeset(truth, Style()).pixels, ["X"])
    assert puzzle.grid == tuple(row.replace("I", "1") for row in truth.rows)
