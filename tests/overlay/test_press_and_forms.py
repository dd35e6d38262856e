"""PDFs with more to them than pages: boxes for a press, and forms."""

import io

import numpy as np
import pikepdf
import pypdfium2
import pytest
from pikepdf import Array, Dictionary, Name
from reportlab.lib import colors
from reportlab.pdfgen.canvas import Canvas

import sopaletras
from sopaletras.inputs.files import excerpt
from sopaletras.inputs.source import Source
from tests.digital import add_digital_page
from tests.support import found, keys, rng
from tools.synth.texts.puzzle import make_puzzle

TRUTH = make_puzzle(rng(), (8, 8), 6)


def saved(pdf):
    file = io.BytesIO()
    pdf.save(file)
    return file.getvalue()


def in_a_field():
    """A PDF whose whole puzzle is the look of one opaque field."""
    with pikepdf.new() as pdf:
        page = add_digital_page(pdf, TRUTH)
        look = page.as_form_xobject()
        look.write(b"1 g 0 0 595 842 re f 0 g " + look.read_bytes())
        page.Contents = pdf.make_stream(b"")
        field = Dictionary(Type=Name.Annot, Subtype=Name.Widget, FT=Name.Tx, T="puzzle")
        field.F, field.Rect = 4, [0, 0, 595, 842]
        field.AP = Dictionary(N=look)
        page.Annots = Array([pdf.make_indirect(field)])
        pdf.Root.AcroForm = Dictionary(Fields=Array(page.Annots))
        return saved(pdf)


def in_a_field_a_cell():
    file, truth = io.BytesIO(), make_puzzle(rng(), (14, 14), list(TRUTH.words))
    canvas = Canvas(file)
    for (row, column), letter in np.ndenumerate(list(map(list, truth.rows))):
        place = {"x": 80 + 26 * column, "y": 700 - 26 * row, "width": 26, "height": 26}
        look = {"fillColor": colors.white, "fontName": "Courier", "fontSize": 20}
        canvas.acroForm.textfield(
            str(letter), name=f"{row}-{column}", borderWidth=0, **place, **look
        )
    canvas.showPage()
    canvas.save()
    return file.getvalue()


def asking_to_be_drawn_afresh(form):
    with pikepdf.open(io.BytesIO(form)) as pdf:
        pdf.Root.AcroForm.NeedAppearances = True
        return saved(pdf)


@pytest.mark.parametrize(
    "form",
    [
        in_a_field,
        in_a_field_a_cell,
        lambda: asking_to_be_drawn_afresh(in_a_field_a_cell()),
    ],
    ids=["one field", "a field a cell", "drawn afresh"],
)
def test_marks_show_over_a_grid_that_is_a_form_field(form):
    out = io.BytesIO()
    (result,) = sopaletras.solve(form(), list(TRUTH.words), out=out)
    document = pypdfium2.PdfDocument(out.getvalue())
    document.init_forms()
    pixels = np.asarray(document[0].render(1).to_pil().convert("RGB"), int)
    (puzzle,) = result.puzzles
    assert found(puzzle) == keys(TRUTH.words)
    for row, column in (cell for word in puzzle.words for cell in word.cells):
        x, y = map(round, puzzle.centres[row - 1][column - 1])
        assert np.median(np.ptp(pixels[y - 6 : y + 6, x - 6 : x + 6], axis=2)) > 20


def test_page_that_travels_to_a_cluster_keeps_its_fields():
    (result,) = sopaletras.solve(excerpt(Source("form", in_a_field()), 1).data)
    assert found(result.puzzles[0]) == keys(TRUTH.words)


@pytest.mark.parametrize("append", [False, True])
def test_key_has_the_books_trimmed_size(append):
    with pikepdf.new() as pdf:
        page = add_digital_page(pdf, TRUTH)
        page.TrimBox, page.UserUnit = [20, 30, 575, 812], 0.75
        book = saved(pdf)
    out = io.BytesIO()
    sopaletras.key(book, out=out, paper="book", append=append)
    with pikepdf.open(out) as pdf:
        trim = pikepdf.Rectangle(pdf.pages[-1].trimbox)
        media = pikepdf.Rectangle(pdf.pages[-1].mediabox)
    assert (trim.width, trim.height) == pytest.approx((555 * 0.75, 782 * 0.75))
    assert media.width == pytest.approx((595 if append else 555) * 0.75)
