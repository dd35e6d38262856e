"""Draw the pages under samples/, each with its truth, and the manual's pictures."""

import io
import json
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from numpy.random import Generator
from PIL import Image, ImageOps

import sopaletras
from tools.synth.book import as_jpeg, write_scanned_pdf
from tools.synth.camera.lens import Shot, photograph
from tools.synth.camera.spreads import Binding, open_book, taken
from tools.synth.classes import class_sheet, marked_by_hand, worked_class
from tools.synth.layout.plain import FONTS, Style, book_page, typeset
from tools.synth.stages_picture import draw_stages
from tools.synth.texts.puzzle import Truth, make_puzzle

SAMPLES = Path("samples")
EXAMPLE_ROWS = (
    "VVCKRXDWIJ ZANOAMIGGF MLADDLNQHQ OBAOAIRMFP ACOCKCOAWO "
    "SRUCUNSCEG ERALJAEABI MHOATRPSQP IFAUFOVOFS DADIRUGESE"
)
EXAMPLE_WORDS = "SEGURIDAD,HACKING,WEB,OCULTO,SCADA"
FARM = "cat,dog,horse,sheep,goat,rabbit,donkey,chicken"
PUPILS = 6
PICTURE_HEIGHT = 720  # pixels
ANIMALS = "ARAÑA,BALLENA,CABALLO,DELFÍN,ELEFANTE,JIRAFA,LEÓN,MARIPOSA,OSO POLAR,PINGÜINO,TORTUGA,ZORRO"


def label(name: str, kind: str, lang: str, pages: Iterable[tuple[int, Truth]]) -> None:
    puzzles = [
        {"page": n, "grid": t.rows, "words": list(t.words), "words_printed": True}
        for n, t in pages
    ]
    record = {"file": name, "kind": kind, "lang": lang, "tags": [], "puzzles": puzzles}
    (SAMPLES / name).with_suffix(".json").write_text(
        json.dumps(record, ensure_ascii=False, indent=1) + "\n", "utf-8"
    )


def draw_class() -> None:
    """Its label is no `.json`, since a pen may leave a letter unreadable."""
    sheets = list(worked_class(class_sheet(), PUPILS))
    write_scanned_pdf(
        SAMPLES / "class.pdf", (as_jpeg(sheet.pixels) for sheet in sheets), 130
    )
    (SAMPLES / "class.marks").write_text(
        "".join(" ".join(sheet.work.marked) + "\n" for sheet in sheets)
    )


def draw_teachers_round() -> None:
    """A sheet as it is made, the same once graded, and the class's list."""
    rng, made, graded = np.random.default_rng(5), io.BytesIO(), io.BytesIO()
    names = [f"Pupil {number}" for number in range(1, PUPILS + 1)]
    sopaletras.make(words=FARM, title="Animals", pupils=names, seed=1, out=made)
    blank, read = pdfium.PdfDocument(made.getvalue()), sopaletras.solve(made.getvalue())
    worked = (
        marked_by_hand(blank[at], read[at].puzzles[0], rng)[0]
        for at in range(PUPILS - 1)
    )
    with tempfile.TemporaryDirectory() as scratch:
        write_scanned_pdf(
            scans := Path(scratch, "scans.pdf"), map(as_jpeg, worked), 130
        )
        sopaletras.grade(scans, blank=made.getvalue(), out=graded)
    copy = pdfium.PdfDocument(graded.getvalue())
    pages = [
        page.render(PICTURE_HEIGHT / page.get_height()).to_pil()
        for page in (blank[0], copy[0], copy[PUPILS - 1])
    ]
    row = np.hstack([np.array(page.convert("RGB"))[:PICTURE_HEIGHT] for page in pages])
    Image.fromarray(row).save("docs/graded.jpg", quality=82)


def draw_open_book() -> None:
    rng = np.random.default_rng(11)
    truths = [make_puzzle(rng, (10, 10), 9, "en") for _ in range(2)]
    pages = [
        book_page(truth, f"Puzzle {at}", 2 + at) for at, truth in enumerate(truths, 2)
    ]
    photo = taken(open_book(*pages, Binding()), Shot(turn=2, tilt=12), rng)
    picture = Image.fromarray(photo)
    picture.thumbnail((1800, 1800))
    picture.save(SAMPLES / "open-book.jpg", quality=75)
    label("open-book.jpg", "photo", "en", [(1, truth) for truth in truths])


def draw_photos() -> None:
    rng, rows = np.random.default_rng(7), tuple(EXAMPLE_ROWS.split())
    (SAMPLES / "example.txt").write_text("\n".join(["10 10", *rows, EXAMPLE_WORDS, ""]))
    example = Truth(rows, dict.fromkeys(EXAMPLE_WORDS.split(",")))
    style = Style(title="Sopa de letras", furniture=False, pitch=(2.2, 2))
    shot = Shot(turn=-7, tilt=18, curl=0.6, shadow=0.3)
    _photo("photo.jpg", example, style, shot, rng)
    animals = make_puzzle(rng, (12, 12), ANIMALS.split(","), "es")
    style = Style(title="Animales", furniture=False, bullet="box", list_case="title")
    shot = Shot(turn=5, tilt=22, curl=0.7, shadow=0.25)
    _photo("animales.jpg", animals, style, shot, rng)


def _photo(name: str, truth: Truth, style: Style, shot: Shot, rng: Generator) -> None:
    photo = photograph(typeset(truth, style), style.letter, shot, rng)
    Image.fromarray(photo.pixels).save(SAMPLES / name, quality=80)
    label(name, "photo", "es", [(1, truth)])


def draw_flat_pages() -> None:
    rng = np.random.default_rng(7)
    heart = make_puzzle(rng, (15, 15), 9, "en", "heart")
    style = Style(
        FONTS[1], 20, lower=True, rules="none", list_at="right", list_case="lower"
    )
    Image.fromarray(typeset(heart, style).pixels).save(SAMPLES / "heart.png")
    label("heart.png", "digital", "en", [(1, heart)])
    book = {number: make_puzzle(rng, (12, 12), 10, "en") for number in (1, 2)}
    pages = (typeset(truth, Style(letter=22)).pixels for truth in book.values())
    write_scanned_pdf(SAMPLES / "book.pdf", map(as_jpeg, pages), 100)
    label("book.pdf", "scan", "en", book.items())


def draw_answer_picture() -> None:
    """A photo, and its answers on the flat sheet."""
    photo = SAMPLES / "animales.jpg"
    flat = Image.fromarray(sopaletras.draw(photo, sopaletras.solve(photo), flat=True))
    both = [
        ImageOps.contain(own, (10**4, PICTURE_HEIGHT))
        for own in (Image.open(photo), flat)
    ]
    Image.fromarray(np.hstack(both)).save("docs/flat.jpg", quality=85)


def main() -> None:
    draw_class()
    draw_teachers_round()
    draw_open_book()
    draw_photos()
    draw_flat_pages()
    draw_answer_picture()
    shutil.copy(SAMPLES / "animales.jpg", "pipeline/sopaletras/web/static/sample.jpg")
    draw_stages(SAMPLES / "animales.jpg").save("docs/stages.jpg", quality=85)
    keyed = [SAMPLES / name for name in ("animales.jpg", "heart.png", "book.pdf")]
    sopaletras.key(keyed, out=(key := io.BytesIO()))
    sheet = pdfium.PdfDocument(key.getvalue())[0].render(1.3).to_pil()
    sheet.quantize(128).save("docs/key.png")


if __name__ == "__main__":
    main()
