"""Draw the pages under samples/, each with its truth, and the manual's pictures."""

import json
import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from PIL import Image

import sopaletras
from tools.synth.book import as_jpeg, write_scanned_pdf
from tools.synth.camera import Shot, photograph
from tools.synth.page import FONTS, Style, typeset
from tools.synth.pen.classes import class_sheet, worked_class
from tools.synth.puzzle import Truth, make_puzzle
from tools.synth.spreads import Binding, open_book, plain_page, taken

SAMPLES = Path("samples")
EXAMPLE_ROWS = (
    "VVCKRXDWIJ ZANOAMIGGF MLADDLNQHQ OBAOAIRMFP ACOCKCOAWO SRUCUNSCEG ERALJAEABI MHOATRPSQP IFAUFOVOFS DADIRUGESE"
)
EXAMPLE_WORDS = "SEGURIDAD,HACKING,WEB,OCULTO,SCADA"
PUPILS = 6
PICTURE_HEIGHT = 720  # pixels
ANIMALS = "ARAÑA,BALLENA,CABALLO,DELFÍN,ELEFANTE,JIRAFA,LEÓN,MARIPOSA,OSO POLAR,PINGÜINO,TORTUGA,ZORRO"


def label(name: str, kind: str, lang: str, pages: Iterable[tuple[int, Truth]]) -> None:
    puzzles = [{"page": n, "grid": t.rows, "words": list(t.words), "words_printed": True} for n, t in pages]
    record = {"file": name, "kind": kind, "lang": lang, "tags": [], "puzzles": puzzles}
    (SAMPLES / name).with_suffix(".json").write_text(json.dumps(record, ensure_ascii=False, indent=1) + "\n", "utf-8")


def draw_class() -> None:
    """Its label is no `.json`, since a pen may leave a letter unreadable."""
    sheets = list(worked_class(class_sheet(), PUPILS))
    write_scanned_pdf(SAMPLES / "class.pdf", (as_jpeg(sheet.pixels) for sheet in sheets), 130)
    (SAMPLES / "class.marks").write_text("".join(" ".join(sheet.work.marked) + "\n" for sheet in sheets))
    with tempfile.TemporaryDirectory() as scratch:
        sopaletras.grade(SAMPLES / "class.pdf", out=(graded := Path(scratch, "graded.pdf")))
        document = pdfium.PdfDocument(graded.read_bytes())
        pages = [document[at].render(PICTURE_HEIGHT / document[at].get_height()).to_pil() for at in (0, 2, PUPILS)]
    row = np.hstack([np.array(page.convert("RGB"))[:PICTURE_HEIGHT] for page in pages])
    Image.fromarray(row).save("docs/graded.jpg", quality=82)


def draw_open_book() -> None:
    rng = np.random.default_rng(11)
    truths = [make_puzzle(rng, (10, 10), 9, "en") for _ in range(2)]
    pages = [plain_page(truth, f"Puzzle {at}", 2 + at, rng) for at, truth in enumerate(truths, 2)]
    photo = taken(open_book(*pages, Binding()), Shot(turn=2, tilt=12), rng)
    picture = Image.fromarray(photo)
    picture.thumbnail((1800, 1800))
    picture.save(SAMPLES / "open-book.jpg", quality=75)
    label("open-book.jpg", "photo", "en", [(1, truth) for truth in truths])


def main() -> None:
    draw_class()
    draw_open_book()
    rng = np.random.default_rng(7)
    rows = tuple(EXAMPLE_ROWS.split())
    (SAMPLES / "example.txt").write_text("\n".join(["10 10", *rows, EXAMPLE_WORDS, ""]))
    example = Truth(
        rows, {word.word: word.place for word in sopaletras.solve(SAMPLES / "example.txt")[0].puzzles[0].words}
    )
    animals = make_puzzle(rng, (12, 12), ANIMALS.split(","), "es")
    heart = make_puzzle(rng, (15, 15), 9, "en", "heart")
    pictures = (
        (
            "photo.jpg",
            "es",
            example,
            Style(title="Sopa de letras", furniture=False, pitch=(2.2, 2)),
            Shot(turn=-7, tilt=18, curl=0.6, shadow=0.3),
        ),
        (
            "animales.jpg",
            "es",
            animals,
            Style(title="Animales", furniture=False, bullet="box", list_case="title"),
            Shot(turn=5, tilt=22, curl=0.7, shadow=0.25),
        ),
        (
            "heart.png",
            "en",
            heart,
            Style(FONTS[1], letter=20, lower=True, rules="none", list_at="right", list_case="lower"),
            None,
        ),
    )
    for name, lang, truth, style, shot in pictures:
        sheet = typeset(truth, style, rng)
        Image.fromarray((photograph(sheet, style.letter, shot, rng) if shot else sheet).pixels).save(
            SAMPLES / name, quality=80
        )
        label(name, "photo" if shot else "digital", lang, [(1, truth)])

    book = {number: make_puzzle(rng, (12, 12), 10, "en") for number in (1, 2)}
    write_scanned_pdf(
        SAMPLES / "book.pdf", (as_jpeg(typeset(t, Style(letter=22), rng).pixels) for t in book.values()), 100
    )
    label("book.pdf", "scan", "en", book.items())

    solved = Path("docs/before-after.jpg")
    sopaletras.solve(SAMPLES / "animales.jpg", out=solved)
    pair = Image.fromarray(np.hstack([Image.open(SAMPLES / "animales.jpg"), Image.open(solved)]))
    pair.thumbnail((1500, 1500))
    pair.save(solved, quality=82)

    with tempfile.TemporaryDirectory() as scratch:
        key = Path(scratch, "key.pdf")
        sopaletras.key([SAMPLES / name for name in ("animales.jpg", "heart.png", "book.pdf")], out=key)
        pdfium.PdfDocument(key.read_bytes())[0].render(1.3).to_pil().quantize(128).save("docs/key.png")


if __name__ == "__main__":
    main()
