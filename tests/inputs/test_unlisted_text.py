"""What a document holds besides its list is no entry."""

import io

import docx
import openpyxl
import pytest

from sopaletras.inputs.source import Source
from sopaletras.inputs.word_files import read_word_file


def words(data):
    return [
        entry.partition(" = ")[0] for entry in read_word_file(Source("words", data))
    ]


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


@pytest.mark.parametrize("cells", [["CAT\nDOG\nOWL"], ["CAT\nDOG", "OWL"]])
def test_line_breaks_in_a_word_table_part_the_words(cells):
    document = docx.Document()
    for cell, text in zip(
        document.add_table(1, len(cells)).rows[0].cells, cells, strict=True
    ):
        cell.text = text
    assert words(saved(document)) == ["CAT", "DOG", "OWL"]


def test_hidden_word_text_is_left_out():
    document = docx.Document()
    document.add_paragraph("CAT")
    document.add_paragraph().add_run("SECRET").font.hidden = True
    style = document.styles.add_style(
        "Teacher", docx.enum.style.WD_STYLE_TYPE.PARAGRAPH
    )
    style.font.hidden = True
    document.add_paragraph("NOTE", style)
    assert words(saved(document)) == ["CAT"]


@pytest.mark.parametrize(
    "gone",
    [r"{\deleted\revauthdel1 OLD\par}", r"\deleted OLD\par\deleted0 ", r"{\v OLD\par}"],
)
def test_deleted_rtf_text_is_left_out(gone):
    saved = rf"{{\rtf1\viewkind4 CAT\par {gone}DOG\par}}".encode()
    assert words(saved) == ["CAT", "DOG"]


@pytest.mark.parametrize(
    "rows",
    [
        [["CAT_x000D_"], ["DOG"]],
        [["Word", "Points"], ["CAT", 3], ["DOG", 4], ["Total", 7]],
        [["Word", "Points"], ["CAT", 3], ["DOG", 4], ["Total", "=SUM(B2:B3)"]],
        [
            ["Word", "Clue"],
            ["CAT", "It purrs on a lap"],
            ["DOG", "It barks at night"],
            ["Total", 2],
        ],
        [["CAT"], ["DOG"], ["Total: 2"]],
    ],
)
def test_escapes_and_totals_of_a_workbook_are_left_out(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    assert words(saved(book)) == ["CAT", "DOG"]


def test_total_with_points_of_its_own_is_an_entry():
    assert words(b"Word,Points\nSUM,3\nHALF,4\nTOTAL,5\n") == ["SUM", "HALF", "TOTAL"]


def test_lone_header_row_is_no_entry():
    assert words(b"Word,Clue\n") == []
    assert words(b"Palabra;Pista\nGATO\nPERRO\n") == ["GATO", "PERRO"]
