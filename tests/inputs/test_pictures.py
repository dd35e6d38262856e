import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

import sopaletras
from tests.support import EXAMPLE, FIXTURES, SAMPLES, encoded, page, rng, solve_one

TRUTH, SHEET = page()
GREY = Image.fromarray(SHEET.pixels).convert("L")


def on_nothing(level):
    ink = Image.new("LA", GREY.size, (level, 0))
    ink.putalpha(Image.eval(GREY, lambda value: 255 - value))
    return ink


FILES = {
    **{
        kind: lambda kind=kind: encoded(SHEET.pixels, kind)
        for kind in ("WEBP", "AVIF", "BMP", "GIF", "TIFF")
    },
    "16-bit": lambda: encoded(np.asarray(GREY).astype(np.uint16) * 257),
    "CMYK": lambda: encoded(GREY.convert("CMYK"), "JPEG"),
    "palette": lambda: encoded(GREY.convert("P")),
    "1-bit": lambda: encoded(GREY.convert("1", dither=Image.Dither.NONE)),
    "black on transparent": lambda: encoded(on_nothing(0)),
    "white on transparent": lambda: encoded(on_nothing(255)),
    "two-frame JPEG": lambda: encoded(
        GREY, "MPO", save_all=True, append_images=[GREY.rotate(9)]
    ),
}


@pytest.mark.parametrize("kind", FILES)
def test_picture_format_is_read_and_marked(kind, tmp_path):
    puzzle = solve_one(FILES[kind](), TRUTH.words, out=tmp_path / "out.png")
    assert puzzle.grid == TRUTH.rows
    assert Image.open(tmp_path / "out.png").size == GREY.size


def test_heic_is_read():
    assert list(solve_one(FIXTURES / "photo.heic", ["WEB"]).grid) == EXAMPLE["grid"]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_centres_are_in_pixels_after_the_exif_turn(orientation):
    turn = Image.Transpose
    undo = {
        2: turn.FLIP_LEFT_RIGHT,
        3: turn.ROTATE_180,
        4: turn.FLIP_TOP_BOTTOM,
        5: turn.TRANSPOSE,
        6: turn.ROTATE_90,
        7: turn.TRANSVERSE,
        8: turn.ROTATE_270,
    }
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = GREY.transpose(undo[orientation]) if orientation > 1 else GREY
    puzzle = solve_one(encoded(stored, "JPEG", exif=exif), TRUTH.words)
    assert np.abs(np.array(puzzle.centres) - SHEET.centres).max() < 4


def test_huge_photo_is_read_small_and_reported_at_full_size():
    big = GREY.resize((GREY.width * 9, GREY.height * 9))
    (result,) = sopaletras.solve(encoded(big, "JPEG"), TRUTH.words)
    assert (result.width, result.height) == big.size
    assert np.abs(np.array(result.puzzles[0].centres) / 9 - SHEET.centres).max() < 4


def test_output_keeps_the_colour_profile_and_drops_gps(tmp_path):
    exif = Image.Exif()
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    exif[0x8825] = {1: "N", 2: (40.0, 25.0, 0.0)}
    tagged = encoded(SHEET.pixels, "JPEG", exif=exif, icc_profile=profile)
    solve_one(tagged, TRUTH.words, out=tmp_path / "out.jpg")
    output = Image.open(tmp_path / "out.jpg")
    assert output.info["icc_profile"] == profile
    assert not output.getexif()


def test_picture_past_the_limit_is_refused_from_its_header():
    def chunk(body):
        checksum = struct.pack(">I", zlib.crc32(body))
        return struct.pack(">I", len(body) - 4) + body + checksum

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", 20_000, 20_000, 8, 0, 0, 0, 0))
    (result,) = sopaletras.solve(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT"))
    assert result.status == "error"
    assert "250 megapixels" in result.message


@pytest.mark.parametrize("shape", [(1, 1), (1, 4000), (4000, 3), (40, 40)])
def test_degenerate_picture_has_no_puzzle(shape):
    noise = rng().integers(0, 256, shape, np.uint8)
    assert sopaletras.solve(noise)[0].status == "no_puzzle"


@pytest.mark.parametrize("name", ["photo.jpg", "heart.png", "book.pdf", "example.txt"])
def test_damaged_copy_of_a_sample_gives_a_record(name, tmp_path):
    original, random = (SAMPLES / name).read_bytes(), rng(3)
    for attempt in range(4):
        data = np.frombuffer(original, np.uint8).copy()
        data[
            random.integers(len(data) if attempt % 2 else min(len(data), 600), size=6)
        ] = random.integers(256, size=6)
        damaged = data[: len(data) // 2 if attempt == 3 else None].tobytes()
        results = sopaletras.solve(damaged, ["WEB"], out=tmp_path, pages="1")
        assert len(results) == 1
        assert "fault in sopaletras" not in (results[0].message or "")
