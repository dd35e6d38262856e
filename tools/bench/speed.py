"""Speed and memory: one photo, the solver, a book, and refusals."""

import io
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image

import sopaletras
from sopaletras.detection.scene import Scene
from sopaletras.detection.sheets.seen import SeenSheet
from sopaletras.inputs.files import open_colour, open_page
from sopaletras.inputs.source import Source
from sopaletras.inputs.text_puzzle import format_puzzle
from sopaletras.ocr.cells import cell_probe
from sopaletras.overlay import raster
from sopaletras.overlay.marks import page_marks
from sopaletras.stages.files import read_page
from sopaletras.stages.sheet import SheetReader
from sopaletras.stages.solving import find_puzzles, solve_page
from sopaletras.values.options import ReadOptions, SolveOptions
from tools.bench.timing import command_cost, median_seconds
from tools.synth.book import as_jpeg, scanned_page, write_scanned_pdf
from tools.synth.camera import Shot, photograph
from tools.synth.fonts import bundled_fonts
from tools.synth.page import Style, typeset
from tools.synth.puzzle import Truth, make_puzzle
from tools.synth.scenes import make_scene
from tools.synth.sheets.output import as_pdf
from tools.synth.sheets.worksheet import Recipe, make_worksheet

DISTINCT_PAGES = 25  # a book repeats these, as separate pictures


def draw_photo(path: Path, size: tuple[int, int], seed: int = 0) -> Truth:
    """A 15 x 20 grid with 20 words."""
    rng = np.random.default_rng(seed)
    truth, style = make_puzzle(rng, (15, 20), 20, "es"), Style(letter=40)
    shot = Shot(letter=size[1] / 66, turn=4, tilt=15, curl=0.4, shadow=0.3, size=size)
    Image.fromarray(
        photograph(typeset(truth, style, rng), style.letter, shot, rng).pixels
    ).save(path, quality=90)
    return truth


def photo(folder: Path) -> None:
    small, large, out = folder / "3mp.jpg", folder / "12mp.jpg", folder / "out.jpg"
    words = ",".join(draw_photo(small, (2048, 1536)).words)
    draw_photo(large, (4000, 3000))
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "tools.bench.baseline", small, "15", "20"],
        check=True,
        capture_output=True,
    )
    usual = time.perf_counter() - start
    typed = command_cost("solve", small, "--words", words)
    warm = median_seconds(lambda: sopaletras.solve(small, words, out=out))
    print(f"usual recipe: {usual:.1f} s")
    print(f"command, typed words: {typed} ({usual / typed.seconds:.0f} times as fast)")
    print(
        f"warm call, typed words, file to file: {warm:.3f} s ({usual / warm:.0f} times as fast)"
    )
    print(f"command, list read from the page: {command_cost('solve', small)}")
    tesseract = command_cost(
        "solve", small, "--words", words, "--ocr", "tesseract", expect=(0, 1)
    )
    print(f"command, typed words, Tesseract: {tesseract}")
    recoding = median_seconds(
        lambda: Image.open(large).save(folder / "copy.jpg", quality=raster.JPEG_QUALITY)
    )
    marking = median_seconds(lambda: sopaletras.solve(large, words, out=out))
    print(
        f"12 megapixels, warm: {marking:.3f} s; recoding alone {recoding:.3f} s ({marking / recoding:.1f} times)"
    )
    print(
        f"12 megapixels, command, typed words: {command_cost('solve', large, '--words', words)}"
    )
    print(
        f"12 megapixels, command, list read from the page: {command_cost('solve', large)}"
    )
    for path in (small, large):
        print(
            path.name,
            {stage: round(1000 * seconds) for stage, seconds in _stages(path).items()},
            "ms",
        )


def _stages(path: Path) -> dict[str, float]:
    source, options = Source(str(path)), SolveOptions()
    page, picture, reading = (
        open_page(source, 1),
        open_colour(source, 1),
        read_page(source, 1, ReadOptions()),
    )

    def read_grids() -> tuple[SheetReader, SeenSheet]:
        scene = Scene(page, ReadOptions(), cell_probe())
        reader = SheetReader(scene, ReadOptions())
        return reader, reader.with_grids(scene.sheets()[0])

    reader, sheet = read_grids()
    listed = find_puzzles(reading, options)
    result = solve_page("", reading, listed, options)
    return {
        "decode": median_seconds(
            lambda: (open_page(source, 1), open_colour(source, 1))
        ),
        "grid and cells": median_seconds(read_grids),
        "lines": median_seconds(lambda: reader.with_lines(sheet)),
        "roles": median_seconds(lambda: find_puzzles(reading, options)),
        "solve": median_seconds(lambda: solve_page("", reading, listed, options)),
        "draw": median_seconds(lambda: raster.draw(picture, page_marks(result))),
        "encode": median_seconds(lambda: raster.save(picture, io.BytesIO(), ".jpg")),
    }


def large() -> None:
    """Twenty photos of 100 x 100 cells, with nothing typed."""
    times, right = [], 0
    for seed in range(40_000, 40_020):
        scene, start = make_scene(seed, "side", 100), time.perf_counter()
        (result,) = sopaletras.solve(scene.pixels)
        times.append(time.perf_counter() - start)
        right += [
            (len(puzzle.grid), len(puzzle.grid[0])) for puzzle in result.puzzles
        ] == [(100, 100)]
    print(
        f"100 x 100: median {np.median(times):.1f} s, longest {max(times):.1f} s; {right} of {len(times)} shapes right"
    )


def degenerate(folder: Path) -> None:
    """Grids of one letter, with one B in a corner, and words that they nearly hold."""
    cases = {
        "straight": ((1000, 1, 500), (200, 20, 150), (200, 1000, 30)),
        "bent": ((30, 1, 60),),
    }
    for paths, (side, count, length) in (
        (paths, case) for paths, own in cases.items() for case in own
    ):
        words = [
            "A" * (length + at % 20) + "B" + "A" * (at // 20) + "B"
            for at in range(count)
        ]
        (path := folder / "same.txt").write_text(
            format_puzzle(["A" * side] * (side - 1) + ["A" * (side - 1) + "B"], words)
        )
        print(
            f"{side} x {side}, {count} words, {paths}: "
            f"{command_cost('solve', path, '--paths', paths, runs=3, expect=(1,))}"
        )


def solver(folder: Path) -> None:
    """Words of 6 to 12 letters, cut from the grid's rows and columns."""
    rng = np.random.default_rng(0)
    for side, count in ((1000, 10_000), (3162, 10_000), (1000, 100_000)):
        cells = rng.integers(ord("A"), ord("Z") + 1, (side, side), np.uint8)
        starts = zip(
            *rng.integers(side - 12, size=(2, count)),
            rng.integers(6, 13, count),
            strict=True,
        )
        words = [
            (cells[r, c : c + n] if n % 2 else cells[r : r + n, c][::-1])
            .tobytes()
            .decode()
            for r, c, n in starts
        ]
        path = folder / "large.txt"
        path.write_text(
            format_puzzle(tuple(row.tobytes().decode() for row in cells), words)
        )
        warm = median_seconds(lambda path=path: sopaletras.solve(path), 3)
        cost = command_cost("solve", path, "--json", runs=3)
        print(f"{side} x {side}, {count} words: command {cost}; warm call {warm:.2f} s")


def book(folder: Path) -> None:
    pages = [as_jpeg(scanned_page(seed)[0]) for seed in range(DISTINCT_PAGES)]
    for count, jobs in ((50, 1), (50, 2), (500, 2)):
        path = folder / f"book-{count}.pdf"
        write_scanned_pdf(path, islice(cycle(pages), count))
        cost = command_cost("solve", path, "--jobs", jobs, runs=1)
        print(
            f"{count} pages, {jobs} jobs: {cost}, {count / cost.seconds:.2f} pages a second",
            flush=True,
        )


def proofs(folder: Path) -> None:
    """Born-digital books in which no two pages are alike, with one job."""
    sheets = [
        as_pdf(make_worksheet(seed, bundled_fonts(), Recipe("columns", lang="en")))
        for seed in range(500)
    ]
    for count, commands in ((50, ("solve", "check", "key")), (500, ("check", "key"))):
        with pypdfium2.PdfDocument.new() as book:
            for sheet in sheets[:count]:
                book.import_pages(pypdfium2.PdfDocument(sheet))
            book.save(path := folder / f"sheets-{count}.pdf")
        for command in commands:
            cost = command_cost(command, path, "--jobs", 1, runs=1, expect=(0, 1))
            print(f"{command}, {count} pages: {cost}", flush=True)


def limits(folder: Path) -> None:
    Image.new("1", (20_000, 20_000), 1).save(folder / "400mp.png")
    print(
        f"400 megapixels, refused: {command_cost('solve', folder / '400mp.png', expect=(2,))}"
    )
    with open(folder / "3gb.jpg", "wb") as file:
        file.truncate(3 * 1024**3)
    print(f"3 GB, refused: {command_cost('solve', folder / '3gb.jpg', expect=(2,))}")
    write_scanned_pdf(
        folder / "long.pdf", [as_jpeg(np.zeros((16, 16), np.uint8))] * 10_001
    )
    print(
        f"10,001 pages, refused: {command_cost('solve', folder / 'long.pdf', expect=(2,))}"
    )
    Image.fromarray(
        np.random.default_rng(0).integers(0, 256, (3000, 4000), np.uint8)
    ).save(folder / "noise.jpg")
    print(
        f"12 megapixels of noise: {command_cost('solve', folder / 'noise.jpg', runs=1, expect=(1,))}"
    )
    words = ",".join(draw_photo(folder / "huge.jpg", (2048, 1536)).words)
    Image.open(folder / "huge.jpg").resize((16_320, 12_240)).save(folder / "huge.jpg")
    print(
        f"200 megapixels, solved: {command_cost('solve', folder / 'huge.jpg', '--words', words, runs=1)}"
    )


def draw_huge_grid(path: Path, side: int) -> None:
    rng = np.random.default_rng(0)
    truth = make_puzzle(rng, (side, side), 20)
    Image.fromarray(
        typeset(truth, Style(letter=11, rules="none", furniture=False), rng).pixels
    ).save(path)


def dense(folder: Path) -> None:
    """Pages with very many blots, against a plain photo."""
    usual = command_cost(
        "solve", "samples/animales.jpg", "--out", folder / "out.jpg", runs=3
    ).seconds
    draw_huge_grid(folder / "201.png", 201)
    _draw_halftone(folder / "halftone.png")
    for name in ("201.png", "halftone.png"):
        cost = command_cost("solve", folder / name, runs=1, expect=(1, 2))
        print(
            f"{name}: {cost}, {cost.seconds / usual:.1f} times a photo's {usual:.2f} s"
        )


def _draw_halftone(path: Path) -> None:
    y, x = np.ogrid[:3000, :4000]
    is_paper = (x % 22 - 11) ** 2 + (y % 22 - 11) ** 2 > 40 + 25 * np.sin(
        x / 300
    ) * np.cos(y / 200)
    Image.fromarray(np.uint8(255) * is_paper).save(path)
