import pytest
from hypothesis import given
from hypothesis import strategies as st

import sopaletras
from sopaletras.model import SopaError
from sopaletras.pages.text import decode_lines, split_words
from sopaletras.pages.text_puzzle import format_puzzle, parse_puzzle

ROWS = ("NIÑOX", "GATOS", "QWLUZ", "PERRO")
WORDS = ("GATOS", "NIÑO", "LUZ")
GRID = "\n".join(ROWS)
PLAIN = f"4 5\n{GRID}\n{','.join(WORDS)}\n"


def spaced(separator):
    return "\n".join(separator.join(row) for row in ROWS)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace("4 5\n", ""),
        PLAIN.replace("4 5", "4x5"),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\n\n"),
        PLAIN.replace("4 5\n", "").replace("\n", "\n\n"),
        PLAIN.replace("Ñ", "N\u0303"),
        "Mi sopa de letras\n\n" + PLAIN,
        f"Sopas\n{GRID}\nGATOS, NIÑO, LUZ",
        f"{GRID.lower()}\n\nPalabras:\n1. GATOS\n2. NIÑO\n3. LUZ",
        f"{GRID}\nGATOS\nNIÑO\nLUZ",
        f"4 5\n{GRID}\nGATOS\nNIÑO\nLUZ",
        f"4,5,,,\n{spaced(',')}\n,,,,\nGATOS,NIÑO,LUZ,,",
        *(f"{spaced(separator)}\nGATOS\nNIÑO\nLUZ" for separator in (" ", "\t", ";", ", ")),
    ],
)
def test_ways_of_typing_give_one_puzzle(text):
    assert parse_puzzle(text.encode()) == (ROWS, WORDS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_ways_of_saving_give_one_puzzle(encoding):
    assert parse_puzzle(PLAIN.encode(encoding)) == (ROWS, WORDS)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (PLAIN.replace("4 5", "5 5"), 6),
        (PLAIN.replace("4 5", "3 5"), 5),
        (PLAIN.replace("4 5", "4 6"), 2),
        (PLAIN.replace("QWLUZ", "QWLU"), 4),
        (PLAIN.replace("4 5\n", "").replace("QWLUZ", "QWJK"), 3),
        (PLAIN.replace("4 5\n", "").replace("NIÑOX", "NIÑO"), 1),
        (PLAIN.replace("4 5\n", "").replace("PERRO", "PERROS"), 4),
    ],
)
def test_wrong_size_or_ragged_row_names_its_line(text, line):
    with pytest.raises(SopaError, match=rf"line {line}\b"):
        parse_puzzle(text.encode())


def test_ambiguous_end_of_grid_asks_for_the_size():
    with pytest.raises(SopaError, match="M N"):
        parse_puzzle(f"{GRID}\nZZZZ".encode())


def test_number_search_keeps_its_first_row():
    assert parse_puzzle(b"1234\n5678\n9012\n\n123,567") == (("1234", "5678", "9012"), ("123", "567"))


def test_word_file_keeps_entries_of_several_words():
    assert split_words(decode_lines('# mine\n"ice cream"; T-shirt\n- año\n'.encode("cp1252"))) == [
        "ice cream",
        "T-shirt",
        "año",
    ]


def test_words_parted_only_by_spaces_are_each_found():
    (result,) = sopaletras.solve(f"{GRID}\n\nGATOS NIÑO LUZ".encode())
    assert [word.word for word in result.puzzles[0].words if word.found] == list(WORDS)


def test_size_past_the_limit_is_refused():
    with pytest.raises(SopaError, match="5000 x 5000"):
        parse_puzzle(b"5001 5001\nAB\nCD")


@given(
    st.integers(1, 6).flatmap(lambda n: st.lists(st.text("ABÑÁ1.?", min_size=n, max_size=n), min_size=1, max_size=6))
)
def test_written_puzzle_reads_back(rows):
    assert parse_puzzle(format_puzzle(tuple(rows), ["ICE CREAM", "AB"]).encode()) == (tuple(rows), ("ICE CREAM", "AB"))


@given(
    st.one_of(
        st.binary(max_size=60),
        st.text('AB12 ,;.?:\n\n\tñß"', max_size=60).map(str.encode),
        st.text(max_size=30).map(str.encode),
    )
)
def test_any_text_gives_a_rectangle_or_a_plain_error(data):
    (result,) = sopaletras.solve(data)
    if result.status == "error":
        assert "fault in sopaletras" not in result.message
    else:
        assert len({len(row) for row in result.puzzles[0].grid}) == 1
