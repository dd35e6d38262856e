"""Text files and lists of words, as people type and save them."""

import math
import re
import unicodedata
from collections.abc import Iterable
from string import ascii_uppercase

from sopaletras.inputs import limits
from sopaletras.inputs.tables import WORD_HEADERS, table_entries
from sopaletras.values import SopaError
from sopaletras.values.letters import fold

# A list is too short to tell others by.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\u202a-\u202e]")
_BETWEEN_WORDS = re.compile(r"[,;\t|，、•·]")
LIST_MARK = re.compile(
    r"^(\d{1,4}[.)]\s+|\d{1,4}[.)](?=[^\W\d])|[-*–☐□○●▪✓\uf000-\uf0ff]\s+|\(?(?:[a-z]|[ivx]{2,4})[.)]\s+|\(?[A-Z]\)\s+)"
)
_HEADING = re.compile(
    r"^[^,;:]*\b(words?|palabras?|list|lista|find|busca\w*|encuentra)\b([^,;:]*:|[^:]*:$)",
    re.IGNORECASE,
)
_INSTRUCTION = re.compile(
    r"\W*((the|all|las)\s+)?(words|palabras)\s+(can|may|go|run|are|pueden|van|están)\s+\w",
    re.IGNORECASE,
)
_ANSWERS = re.compile(
    r"\W*(answer key|answers|solutions?|soluciones|solución|respuestas)\s*(\(.*\))?\W*:",
    re.IGNORECASE,
)
_NOTE = re.compile(r"[:=→(\[]|\s[-–—]+>?\s")
_CLUE_SIGN = re.compile(r"=>?|→|\s[-–—]+>?\s|:\s*\w")
# A count of the words, under them.
_TOTAL = re.compile(r"total( \w+){0,2}\W+(\d{1,6})( \w+)?", re.IGNORECASE)
_QUOTES = ' "“”«»\u00a0'


def decode_lines(data: bytes, encoding: str | None = None) -> list[str]:
    """The file's lines. Comments become blank, so that line numbers hold."""
    return clean_lines(decode_text(data, encoding))


def decode_text(data: bytes, encoding: str | None = None) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(
        data,
        cp_isolation=[encoding] if encoding else ENCODINGS,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    # Its ranking expects prose. Valid UTF-8 with none of UTF-16's zeros is UTF-8.
    may_be_utf8 = b"\0" not in data.rstrip(b"\0")
    match = max(
        matches, key=lambda own: may_be_utf8 and own.encoding == "utf_8", default=None
    )
    if match is None:
        if encoding:
            raise SopaError("wrong_encoding", encoding=encoding)
        raise SopaError("unknown_format")
    return str(match).removeprefix("\ufeff")


def without_controls(text: str) -> str:
    """Those that end a file are dropped, and any other is refused."""
    text = text.rstrip("\x1a\x00")
    if control := _CONTROL.search(text):
        raise SopaError(
            "control_character", line=text.count("\n", 0, control.start()) + 1
        )
    return text.replace("\r\r\n", "\n")


def clean_lines(text: str) -> list[str]:
    text = without_controls(text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return [
        ""
        if re.match(r'\s*("?#|sep=.$)', line) or not line.strip().strip(',;|" \t')
        else line
        for line in text.splitlines()
    ]


def split_words(lines: Iterable[str], *, keeps_clues: bool = False) -> list[str]:
    """Entries keep their notes and headings their colons, for the grid to judge.

    Where there is no grid yet, `keeps_clues` takes a comma after a clue for the clue's.
    """
    lines, words = list(lines), list[str]()
    clued = [line for line in lines if keeps_clues and _CLUE_SIGN.search(line)]
    is_by_lines = 2 * len(clued) > sum(map(bool, lines)) > 1
    if not is_by_lines and (entries := table_entries(lines)):
        limits.check_words(len(entries))
        return entries
    for line in map(str.strip, _without_letters(lines)):
        if words and _ANSWERS.match(line):
            break
        line = _HEADING.sub("", line) if ":" in line else line
        parts = [] if _INSTRUCTION.match(line) else _BETWEEN_WORDS.split(line)
        pieces = [piece for piece in parts if piece]
        if is_by_lines and pieces and len(_CLUE_SIGN.findall(line)) == 1:
            pieces = [line]
        elif keeps_clues:
            pieces = _with_whole_clues(pieces)
        if pieces and _NOTE.search(pieces[0].rstrip(":")) and _is_one_entry(pieces):
            pieces = [", ".join(piece.strip() for piece in pieces)]
        for piece in pieces:
            if not piece.isalpha():
                piece = " ".join(
                    LIST_MARK.sub("", piece.strip(_QUOTES)).split()
                ).removesuffix(".")
                piece = piece[1:-1] if piece[:1] == piece[-1:] == "'" else piece
            if fold(piece):
                words.append(piece if len(pieces) == 1 else piece.removesuffix(":"))
        limits.check_words(len(words))
    first_lines = (line.strip(" ,;\t") for line in lines[:3])
    if words and fold(words[0]) in WORD_HEADERS and words[0] in first_lines:
        words[0] += ":"  # perhaps a column's header
    total = _TOTAL.fullmatch(words[-1]) if words else None
    if total and int(total[2]) in (len(words) - 1, len(words) - 2):
        words.pop()
    return [*words[:-1], words[-1].removesuffix(":")] if words else []


def first_stands_apart(lines: Iterable[object], over: int) -> bool:
    """Whether the only gap follows the first line, with so many or more under it."""
    shape = "".join("x" if line else " " for line in lines)
    return bool(re.fullmatch(f" *x +x{{{over},}} *", shape))


def _without_letters(lines: list[str]) -> list[str]:
    """A. and B. letter a list only where they run on, since they may be initials."""
    filled = [line.strip() for line in lines[: len(ascii_uppercase)] if line.strip()]
    is_lettered = len(filled) > 1 and all(
        line.startswith(f"{letter}.")
        for line, letter in zip(filled, ascii_uppercase, strict=False)
    )
    return [line.strip()[2:] for line in lines] if is_lettered else lines


def _with_whole_clues(pieces: list[str]) -> list[str]:
    """A clue of several words runs on to the next entry that has one."""
    joined = list[str]()
    for piece in pieces:
        sign = _CLUE_SIGN.search(joined[-1]) if joined else None
        clue = f"{joined[-1][sign.end() - 1 :]}{piece.strip()}" if sign else ""
        if len(re.findall(r"\w+", clue)) > 1 and not _CLUE_SIGN.search(piece):
            joined[-1] += f", {piece.strip()}"
        else:
            joined.append(piece)
    return joined


def _is_one_entry(pieces: list[str]) -> bool:
    """Its commas are within its note, as in "sun: hot, round and bright"."""
    is_closed = pieces[0].rstrip().endswith((")", "]"))
    has_more_notes = any(map(_NOTE.search, pieces[1:]))
    return not (is_closed or has_more_notes) and bool(re.search("[:(]", pieces[0]))
