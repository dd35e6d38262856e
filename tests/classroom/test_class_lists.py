"""Only names are taken from a class list, and every pupil's is."""

import io

import docx
import openpyxl
import pytest

from sopaletras import SopaError
from sopaletras.classroom.pupils.names import read_pupils, typed_pupils
from sopaletras.inputs.source import Source

BOTH = ["Pupil A", "Pupil B"]


def names_in(content, *columns):
    data = content.encode() if isinstance(content, str) else content
    return read_pupils(Source("class", data), columns).names


def word_table(*rows):
    document, file = docx.Document(), io.BytesIO()
    table = document.add_table(len(rows), len(rows[0]))
    for cell, text in zip(table._cells, sum(rows, []), strict=True):
        cell.text = text
    document.save(file)
    return file.getvalue()


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for at, rows in enumerate(sheets):
        sheet = book.create_sheet() if at else book.active
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


HEADED = [["First name", "Surname", "Mark"], ["Pupil", "A", 5], ["Pupil", "B", 6]]
COVER = [["Spring term"], ["Name", "Our school"], ["Printed", "today"]]
CLEAR = {
    "lines": "Pupil A\r\nPupil B\r\n",
    "numbered": "1. Pupil A\n2. Pupil B",
    "column of numbers": "1,Pupil A\n2,Pupil B",
    "spanish csv": "Nº;Alumno/a\n1;Pupil A\n2;Pupil B\n".encode("cp1252"),
    "utf-16": "Name\nPupil A\nPupil B\n".encode("utf-16"),
    "broken cell": 'Name,Note\n"Pupil\nA",late; ill\nPupil B,\n',
    "hash heading": "#,Name,Notes\n1,Pupil A,asthma\n2,Pupil B,\n",
    "comment": "# my class, 2nd term\nPupil A\nPupil B\n",
    "legal": "Legal Surname,Legal Forename,DOB\nPupil,A,1/1/18\nPupil,B,2/2/18",
    "french": "Nom;Prénom;Sexe\nPupil;A;F\nPupil;B;M",
    "german": "Name;Vorname;Klasse\nPupil;A;4b\nPupil;B;4b",
    "catalan": "Cognoms;Nom;Grup\nPupil;A;4t\nPupil;B;4t",
    "parent": "Parent's name,Student name\nParent A,Pupil A\nParent B,Pupil B",
    "full and first": "Full name,Last name\nPupil A,A\nPupil B,B",
    "error elsewhere": "Mark,Name\n#N/A,Pupil A\n#DIV/0!,Pupil B",
    "title over numbers": "Dolphins\n\n1. Pupil A\n2. Pupil B",
    "title of a class": "Class 4B\nPupil A\nPupil B\nTotal: 2",
    "title in words": "Third grade\nPupil A\nPupil B",
    "spanish title": "4º B\nPupil A\nPupil B",
    "title over a header": "Students\nNo,Name,Notes\n1,Pupil A,x\n2,Pupil B,y",
    "header again": "No,Name\n1,Pupil A\nNo,Name\n2,Pupil B",
    "gradebook": (
        "Student,ID,Quiz\n,,Manual\n   Points Possible,,10\nPupil A,1,5\nPupil B,2,6\n"
        '"Student, Test",9,\nClass average,,5.5'
    ),
    "word": word_table(["7", "Nombre"], ["7", "Pupil A"], ["7", "Pupil B"]),
    "excel": workbook(HEADED),
    "cover sheet": workbook([["Our school"], ["Spring term"]], HEADED),
}


@pytest.mark.parametrize("kind", CLEAR)
def test_names_are_read_as_people_save_them(kind):
    assert names_in(CLEAR[kind]) == BOTH


@pytest.mark.parametrize(
    "names",
    [
        ["Alumno A", "Alumno B"],
        ["Student 1", "Test 2"],
        ["Alpha, Uno", "Bravo Bis, Dos"],
        ["Alpha Clase", "Bravo Lista"],
        ["\u0645\u06cc\u200c\u0646\u0627", "李"],
    ],
)
def test_pupil_is_not_taken_for_a_header_or_a_title(names):
    assert names_in("\n".join(names)) == typed_pupils("\n".join(names)).names == names


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("Pupil A,asthma\nPupil B,dyslexia", [1]),
        ("Pupil A, ADHD\nPupil B, Asthma", [1]),
        ("Pupil A,01/01/2018\nPupil B,02/02/2018", [1]),
        ("#,Kid,Health\n1,Pupil A,asthma\n2,Pupil B,", [2]),
        ("Who,Notes\nPupil A,asthma\nPupil B,", [1]),
        ("Imię,Nazwisko,Data\nPupil,A,1.1.2018\nPupil,B,2.2.2018", [1, 2]),
        ("Notes,Name\nlate, ill,Pupil A\n,,Pupil B", [3]),
        ("Name,Name\nPupil A,Parent A\nPupil B,Parent B", [1]),
        ("Pupil A,Student\nPupil B,Student", [1]),
        ("Dziecko,Płeć\nPupil A,F\nPupil B,M", [1]),
    ],
)
def test_table_whose_names_are_not_sure_is_refused_until_they_are_named(
    content, columns
):
    with pytest.raises(SopaError, match=r"1 = .*; 2 = .*--name-columns"):
        names_in(content)
    assert names_in(content, *columns) == BOTH


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Surname,Name,Notes", "from 1 to 500 names"),
        ("Name\nPupil A\n#REF!", "#REF!"),
        ("Pupil A 01/01/2018\nPupil B 02/02/2018", "a date"),
        ("Dolphins\n\nPupil A\nPupil B\nPupil C", "a title or a pupil"),
        (workbook([["Our school"]], [["Pupil A"], ["Pupil B"]]), "which sheet"),
        (workbook(COVER, HEADED), "which sheet"),
    ],
    ids=["header alone", "error", "date", "title", "no header", "two headers"],
)
def test_list_that_is_ambiguous_is_refused_with_its_cause(content, cause):
    with pytest.raises(SopaError, match=cause):
        names_in(content)


def test_pupils_of_one_name_are_numbered_once():
    names = names_in("Pupil A\nPupil B\npupil a\nPupil A (1)")
    assert names == ["Pupil A (2)", "Pupil B", "pupil a (3)", "Pupil A (1)"]
    assert typed_pupils("\n".join(names)).names == names
