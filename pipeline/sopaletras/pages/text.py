"""Text files and lists of words, as people type and save them."""

import codecs
import re
import unicodedata
from collections.abc import Iterable

from sopaletras.model import SopaError
from sopaletras.model.letters import fold
from sopaletras.pages import limits

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\u202a-\u202e]")
_BETWEEN_WORDS = re.compile(r"[,;\t|，、•·]")
_LIST_MARK = re.compile(r"^(\d{1,4}[.)]\s+|\d{1,4}[.)](?=[^\W\d])|[-*–☐□]\s+)")
_HEADING = re.compile(
    r"^[^,;:]*\b(words?|palabras?|list|lista|find|busca\w*|encuentra)\b([^,;:]*:|[^:]*:$)", re.IGNORECASE
)
_INSTRUCTION = re.compile(
    r"\W*((the|all|las)\s+)?(words|palabras)\s+(can|may|go|run|are|pueden|van|están)\s+\w", re.IGNORECASE
)
_ANSWERS = re.compile(
    r"\W*(answer key|answers|solutions?|soluciones|solución|respuestas)\s*(\(.*\))?\W*:", re.IGNORECASE
)
_NOTE = re.compile(r"[:=→(\[]|\s[-–—]+>?\s")
_QUOTES = ' "“”«»\u00a0'


def decode_lines(data: bytes) -> list[str]:
    """The file's lines. Comments become blank, so that line numbers hold."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and 0 in data[:200]:
        encoding = "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
        if data[:200].count(0) < len(data[:200]) // 4:
            raise SopaError("unknown_format")
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise SopaError("unknown_format") from None
        text = "".join(map(_decode_legacy, data.splitlines(keepends=True)))
    text = text.rstrip("\x1a\x00")
    if _CONTROL.search(text):
        raise SopaError("unknown_format")
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    lines = text.replace("\r\r\n", "\n").splitlines()
    return ["" if re.match(r'\s*("?#|sep=.$)', line) or not line.strip().strip(',;|" \t') else line for line in lines]


def _decode_legacy(line: bytes) -> str:
    """A line at a time: a file that was pasted together may mix encodings."""
    for encoding in ("utf-8", "cp1252"):
        try:
            return line.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise SopaError("unknown_format")


def split_words(lines: Iterable[str]) -> list[str]:
    """Entries keep their notes, and what may be a heading keeps its colon: only the grid can tell those apart."""
    words: list[str] = []
    for line in map(str.strip, lines):
        if words and _ANSWERS.match(line):
            break
        line = _HEADING.sub("", line) if ":" in line else line
        pieces = [] if _INSTRUCTION.match(line) else [piece for piece in _BETWEEN_WORDS.split(line) if piece]
        if pieces and _NOTE.search(pieces[0].rstrip(":")) and _is_one_entry(pieces):
            pieces = [", ".join(piece.strip() for piece in pieces)]
        for piece in pieces:
            if not piece.isalpha():
                piece = " ".join(_LIST_MARK.sub("", piece.strip(_QUOTES)).split()).removesuffix(".")
                piece = piece[1:-1] if piece[:1] == piece[-1:] == "'" else piece
            if fold(piece):
                words.append(piece if len(pieces) == 1 else piece.removesuffix(":"))
        limits.check_words(len(words))
    return [*words[:-1], words[-1].removesuffix(":")] if words else []


def _is_one_entry(pieces: list[str]) -> bool:
    """Its commas are within its note, as in "sun: hot, round and bright"."""
    is_closed = pieces[0].rstrip().endswith((")", "]"))
    return not is_closed and not any(map(_NOTE.search, pieces[1:])) and bool(re.search("[:(]", pieces[0]))
