"""Files as people, phones and office programs save them."""

import io
import os
import subprocess
import sys
from pathlib import Path

import docx
import numpy as np
import openpyxl
import pikepdf
import pypdfium2
import pytest
from PIL import Image, PngImagePlugin, TiffImagePlugin

import sopaletras
from tests.support import SAMPLES, encoded, found, keys, page, solve_one, write_book

TRUTH, SHEET = page()
WORDS = ["SEGURIDAD", "HACKING", "WEB"]


def listed(sopa, name, *flags):
    outcome = sopa(
        "solve", SAMPLES / "example.txt", "--words-file", name, "--json", *flags
    )
    return [word["word"] for word in outcome.records[0]["puzzles"][0]["words"]]


@pytest.mark.parametrize(
    "text",
    [
        "1.\tSEGURIDAD\n2.\tHACKING\n3.\tWEB",
        "o\tSEGURIDAD\no\tHACKING\no\tWEB",
        "a) SEGURIDAD\nb) HACKING\nc) WEB",
        "A. SEGURIDAD\nB. HACKING\nC. WEB",
        "No,Word\n1,SEGURIDAD\n2,HACKING\n3,WEB",
        "Week 3,\n,\nNo,Word\n1,SEGURIDAD\n2,HACKING\n3,WEB",
        "Palabra\nSEGURIDAD\nHACKING\nWEB",
        "Pista;Palabra\nCalma;SEGURIDAD\nIntrusión;HACKING\nRed;WEB",
        'SEGURIDAD,"being safe, and sound"\nHACKING,breaking into a computer\nWEB,what a spider makes',
    ],
)
def test_marks_headers_and_clues_are_no_words(sopa, text):
    Path("words.csv").write_text(text, "utf-8")
    assert listed(sopa, "words.csv") == WORDS


def test_line_break_in_a_cell_is_a_space_and_a_control_character_is_named(sopa):
    Path("words.csv").write_text('No,Word\n1,"ice\ncream"\n2,WEB')
    assert listed(sopa, "words.csv") == ["ice cream", "WEB"]
    Path("words.csv").write_text("No,Word\n1,WEB\n2,\x1b[31mSCADA")
    refusal = sopa("solve", SAMPLES / "example.txt", "--words-file", "words.csv")
    assert "Line 3 holds a control" in refusal.err


def test_list_is_read_from_word_excel_and_rich_text(sopa):
    document, workbook = docx.Document(), openpyxl.Workbook()
    workbook.active.append(["No", "Word"])
    for number, word in enumerate(WORDS, 1):
        document.add_paragraph(word)
        workbook.active.append([number, word])
    document.save("words.docx")
    workbook.save("words.xlsx")
    Path("words.rtf").write_text("{\\rtf1\\ansi " + "\\par\n".join(WORDS) + "\\par}")
    assert [listed(sopa, f"words.{suffix}") for suffix in ("docx", "xlsx", "rtf")] == [
        WORDS
    ] * 3


def test_other_code_page_is_named_with_a_flag(sopa):
    Path("pl.txt").write_bytes("2 5\nŁÓDŹQ\nZWJKB\n\nłódź".encode("cp1250"))
    assert sopa("solve", "pl.txt", "--encoding", "cp1250").out.startswith(
        "The word łódź starts"
    )
    assert (
        "No encoding is called" in sopa("solve", "pl.txt", "--encoding", "klingon").err
    )


def test_mistyped_exif_tag_does_not_stop_the_turn():
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    tags[0x0112], tags.tagtype[282] = 6, 2  # the resolution as text
    tags._tags_v2[282] = "72"
    exif = b"Exif\0\0II*\0\x08\0\0\0" + tags.tobytes(8)
    (result,) = sopaletras.solve(
        encoded(np.rot90(SHEET.pixels), "JPEG", exif=exif), TRUTH.words
    )
    assert (result.status, result.width) == ("solved", SHEET.pixels.shape[1])


def test_jpeg_with_no_end_marker_is_whole_but_one_that_is_cut_short_is_not():
    data = encoded(SHEET.pixels, "JPEG")
    assert [
        sopaletras.solve(data[:-lost], TRUTH.words)[0].status for lost in (2, 2000)
    ] == ["solved", "error"]


def test_long_metadata_is_no_damage():
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", " " * 3_000_000, zip=True)
    assert (
        solve_one(encoded(SHEET.pixels, pnginfo=notes), TRUTH.words).grid == TRUTH.rows
    )


def test_fax_keeps_its_shape_as_a_pdf(tmp_path):
    fax = Image.fromarray(SHEET.pixels).resize(
        (2 * SHEET.pixels.shape[1], len(SHEET.pixels))
    )
    sopaletras.solve(
        encoded(fax, "TIFF", dpi=(200, 100)), TRUTH.words, out=tmp_path / "fax.pdf"
    )
    assert pypdfium2.PdfDocument(tmp_path / "fax.pdf")[0].get_size() == pytest.approx(
        0.72 * np.array(SHEET.pixels.shape[1::-1])
    )


def test_older_encryption_takes_an_accented_password(tmp_path):
    with pikepdf.open(write_book(tmp_path / "open.pdf", [SHEET.pixels])) as pdf:
        encryption = pikepdf.Encryption(user="año", owner="otra", R=4)
        pdf.save(tmp_path / "locked.pdf", encryption=encryption)
    (result,) = sopaletras.solve(
        tmp_path / "locked.pdf", TRUTH.words, password="año", out=tmp_path / "out.pdf"
    )
    assert (result.status, result.output) == ("solved", str(tmp_path / "out.pdf"))


def test_list_in_form_fields_with_no_appearance_is_read(tmp_path):
    pixels = np.pad(
        page(list_at="none")[1].pixels, ((0, 150), (0, 0), (0, 0)), constant_values=255
    )
    with pikepdf.open(write_book(tmp_path / "plain.pdf", [pixels])) as pdf:
        field = {"Subtype": pikepdf.Name.Widget, "FT": pikepdf.Name.Tx}
        field |= {"DA": "/Helv 14 Tf 0 g", "F": 4}
        fields = [
            pdf.make_indirect(
                pikepdf.Dictionary(
                    T=word,
                    V=word,
                    Rect=[50, 150 - 24 * at, 250, 170 - 24 * at],
                    **field,
                )
            )
            for at, word in enumerate(TRUTH.words)
        ]
        pdf.pages[0].Annots = pikepdf.Array(fields)
        pdf.Root.AcroForm = pikepdf.Dictionary(Fields=fields)
        pdf.save(form := io.BytesIO())
    assert found(solve_one(form.getvalue())) == keys(TRUTH.words)


def test_scan_that_cannot_be_decoded_is_an_error_and_a_blank_one_is_not(tmp_path):
    with pikepdf.open(
        write_book(tmp_path / "a.pdf", [SHEET.pixels, 0 * SHEET.pixels + 255])
    ) as pdf:
        pdf.pages[0].Resources.XObject.Scan.write(
            bytes(3000), filter=pikepdf.Name.DCTDecode
        )
        pdf.save(tmp_path / "b.pdf")
    statuses = [result.status for result in sopaletras.solve(tmp_path / "b.pdf")]
    assert statuses == ["error", "no_puzzle"]


def test_notes_in_a_folder_are_passed_over_with_a_notice(sopa):
    Path("notes.txt").write_text("Scan the rest on Monday.\nAsk about page 4.")
    Path("a.txt").write_bytes((SAMPLES / "example.txt").read_bytes())
    outcome = sopa("solve", ".")
    assert outcome.code == 0
    assert "notes.txt: This text holds no puzzle" in outcome.err
    assert sopa("solve", "notes.txt").code == 2


def test_unfinished_file_of_a_killed_run_is_removed_by_the_next(sopa):
    program = "import os, sopaletras.runtime.files as f\nwith f.write_atomically(f.Path('a.pdf')): os._exit(0)"
    subprocess.run([sys.executable, "-c", program], check=True)
    assert len(os.listdir()) == 1
    sopa("solve", SAMPLES / "example.txt", "--out", "a.png")
    assert os.listdir() == ["a.png"]


def test_list_is_read_from_a_fax_whose_pixels_are_twice_as_tall_as_wide():
    fax = Image.fromarray(SHEET.pixels).resize(
        (2 * SHEET.pixels.shape[1], len(SHEET.pixels))
    )
    assert found(solve_one(encoded(fax, "TIFF", dpi=(204, 98)))) == keys(TRUTH.words)


def test_tracked_insertion_is_a_word(sopa):
    document = docx.Document()
    paragraphs = [document.add_paragraph(word) for word in WORDS]
    insertion = docx.oxml.OxmlElement("w:ins")
    insertion.append(paragraphs[1].runs[0]._r)
    paragraphs[1]._p.append(insertion)
    document.save("words.docx")
    assert listed(sopa, "words.docx") == WORDS


def test_sheets_stated_dimension_is_not_trusted(sopa):
    workbook = openpyxl.Workbook()
    for word, clue in zip(
        WORDS, ("being\nsafe", "breaking\tin", "what a spider makes"), strict=True
    ):
        workbook.active.append([word, clue])
    workbook.active.calculate_dimension = lambda: "A1:B1"
    workbook.save("words.xlsx")
    assert listed(sopa, "words.xlsx") == WORDS


def test_column_of_points_is_no_words(sopa):
    Path("words.csv").write_text("SEGURIDAD,10\nHACKING,5\nWEB,2")
    assert listed(sopa, "words.csv") == WORDS


def test_pdf_with_only_an_owners_password_opens(tmp_path):
    with pikepdf.open(SAMPLES / "book.pdf") as pdf:
        encryption = pikepdf.Encryption(owner="secret", user="")
        pdf.save(tmp_path / "owned.pdf", encryption=encryption)
    (result,) = sopaletras.solve(
        tmp_path / "owned.pdf", pages="1", out=tmp_path / "out.pdf"
    )
    assert (result.status, (tmp_path / "out.pdf").exists()) == ("solved", True)
