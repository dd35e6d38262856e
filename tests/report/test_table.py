import csv
from pathlib import Path

from tests.support import SAMPLES


def test_report_has_a_row_a_word_and_runs_no_formula(sopa):
    Path("=1+1.txt").write_bytes((SAMPLES / "example.txt").read_bytes())
    flags = ("--words", "WEB,=SUM(A1),@año,007", "--report", "report.csv")
    sopa("solve", "=1+1.txt", "missing.png", *flags)
    assert Path("report.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(Path("report.csv").read_text("utf-8-sig").splitlines()))
    assert [row["word"] for row in rows] == ["WEB", "'=SUM(A1)", "'@año", "'007", ""]
    columns = ("source", "found", "start_row", "start_column", "direction")
    assert [rows[0][name] for name in columns] == ["'=1+1.txt", "yes", "5", "9", "down"]
    assert (rows[-1]["status"], rows[-1]["message"]) == ("error", "No such file.")


def test_second_place_is_a_notice_and_a_column_and_no_new_sentence(sopa):
    Path("a.txt").write_text("2 5\nFOXQZ\nBJXOF\n\nFOX")
    outcome = sopa("solve", "a.txt", "--report", "report.csv")
    (row,) = csv.DictReader(Path("report.csv").read_text("utf-8-sig").splitlines())
    assert (len(outcome.out.splitlines()), outcome.err, row["other_places"]) == (
        1,
        "FOX is also at (2,5).\n",
        "(2,5) left",
    )
