import pytest
from hypothesis import given
from hypothesis import strategies as st

import sopaletras
from sopaletras.inputs.text import decode_lines, split_words
from sopaletras.inputs.text_puzzle import format_puzzle, parse_puzzle
from sopaletras.values import SopaError
from tests.support import solve_one, solve_rows

ROWS = ("NIÑOX", "GATOS", "QWLUZ", "PERRO")
WORDS = ("GATOS", "NIÑO", "LUZ")
GRID = "\n".join(ROWS)
PLAIN = f"4 5\n{GRID}\n{','.join(WORDS)}\n"


def parsed(data):
    grid, words = parse_puzzle(data)
    return grid.tokens or grid.rows, words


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
        *(
            f"{spaced(separator)}\nGATOS\nNIÑO\nLUZ"
            for separator in (" ", "\t", ";", ", ")
        ),
    ],
)
def test_ways_of_typing_give_one_puzzle(text):
    assert parsed(text.encode()) == (ROWS, WORDS)


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_ways_of_saving_give_one_puzzle(encoding):
    assert parsed(PLAIN.encode(encoding)) == (ROWS, WORDS)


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
    rows, words = parsed(b"1234\n5678\n9012\n\n123,567")
    assert (rows, words) == (("1234", "5678", "9012"), ("123", "567"))


def test_word_file_keeps_entries_of_several_words():
    saved = '# mine\n"ice cream"; T-shirt\n- año\n'.encode("cp1252")
    assert split_words(decode_lines(saved)) == ["ice cream", "T-shirt", "año"]


def test_words_parted_only_by_spaces_are_each_found():
    (result,) = sopaletras.solve(f"{GRID}\n\nGATOS NIÑO LUZ".encode())
    assert [word.word for word in result.puzzles[0].words if word.found] == list(WORDS)


def test_size_past_the_limit_is_refused():
    with pytest.raises(SopaError, match="5000 x 5000"):
        parse_puzzle(b"5001 5001\nAB\nCD")


@given(
    st.integers(1, 6).flatmap(
        lambda n: st.lists(
            st.text("ABÑÁ1.?", min_size=n, max_size=n), min_size=1, max_size=6
        )
    )
)
def test_written_puzzle_reads_back(rows):
    written = format_puzzle(tuple(rows), ["ICE CREAM", "AB"]).encode()
    assert parsed(written) == (tuple(rows), ("ICE CREAM", "AB"))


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
        assert all(len(set(map(len, puzzle.grid))) == 1 for puzzle in result.puzzles)


@pytest.mark.parametrize(
    "rule", ["-----", "=========", " ═════════", "+-+-+-+-+-+", "*****"]
)
def test_ruled_lines_round_the_rows_are_no_rows(rule):
    ruled = f"BIRDS\n{rule}\n{spaced(' ')}\n{rule}\nFind these words: "
    assert parsed((ruled + ", ".join(WORDS)).encode()) == (ROWS, WORDS)


def test_generators_instructions_and_answer_key_are_no_words():
    text = f"{spaced(' ')}\n\nFind words going N, SE, and, W:\nGATOS, NIÑO, LUZ\n* Words can go N, SE\n\n"
    text += "Answer Key (*Secret): LUZ E @ (3, 3),\nNIÑO E"
    assert parsed(text.encode()) == (ROWS, WORDS)


@pytest.mark.parametrize("separator", ["\t", ",", ";", " "])
def test_empty_field_is_a_hole(separator):
    rows = (".COD.", "TU.NA", ".EEL.")
    lines = [separator.join(row).replace(".", " " * (separator == " ")) for row in rows]
    assert parsed("\n".join([*lines, "", "COD"]).encode()) == (rows, ("COD",))


def test_last_line_after_the_stated_rows_is_the_list():
    assert parsed(b"2 3\nABC\nDEF\nCAT") == (("ABC", "DEF"), ("CAT",))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("A B # D\nE F G H\nI J K L\n\nFGH", 1),
        ("ABCDE\nFG IJ\nKLMNO\nPQRST\n\nKLM", 2),
        ("ABCDE\nKLMNO\nPQ#ST\n\nKLM", 3),
        ("2 3\nA#C\nDEF\nGHI", 2),
    ],
)
def test_bad_row_is_never_taken_for_a_title_or_a_word(text, line):
    with pytest.raises(SopaError, match=rf"line {line}\b"):
        parse_puzzle(text.encode())


@pytest.mark.parametrize(
    "entries",
    [
        "nube (cloud)\nsol - sun\nluna = moon",
        "cloud: nube\nsun / sol\nmoon → luna",
        "nube (cloud), sol (sun), luna (moon)",
    ],
)
def test_entry_is_told_from_its_note_on_either_side(entries):
    words = solve_one(f"3 5\nNUBEQ\nZSOLJ\nLUNAK\n\n{entries}".encode()).words
    notes = [(word.word, word.note) for word in words]
    assert notes == [("nube", "cloud"), ("sol", "sun"), ("luna", "moon")]
    assert all(word.found for word in words)


def test_entry_with_a_slash_stays_whole_where_the_grid_holds_it_so():
    assert [
        (word.word, word.note) for word in solve_rows(["ACDC", "QZWJ"], ["AC/DC"]).words
    ] == [("AC/DC", None)]


@pytest.mark.parametrize("words", ["SOL:", "SOL:,LUNA", "Astros:\nSOL:\nLUNA"])
def test_word_typed_with_a_colon_is_not_lost(words):
    puzzle = solve_rows(["ZSOLJ", "LUNAK"], words)
    assert puzzle.words[0].word == "SOL"
    assert all(word.found for word in puzzle.words)


def test_cells_of_several_letters_are_written_and_read_back():
    cells = (("QU", "E", "SO"), ("CH", "I", "LE"))
    assert parsed(format_puzzle(cells, ["queso"]).encode()) == (cells, ("queso",))


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("2 4\nGATO\nXLUZ\n\nGATO", None),
        ("Los animales\n2 4\nGATO\nXLUZ\nGATO", "Los animales"),
        ("Los animales\n\nGATO\nXLUZ\n\nGATO", "Los animales"),
        ("2 4\r\nGATO\r\nXLUZ\r\n#título:  Tema 3: gatos \r\nGATO", "Tema 3: gatos"),
        (format_puzzle(("GATO", "XLUZ"), ["GATO"], "2 x 4, #1"), "2 x 4, #1"),
    ],
)
def test_title(text, title):
    grid, words = parse_puzzle(text.encode())
    assert (grid.rows, words, grid.title) == (("GATO", "XLUZ"), ("GATO",), title)
