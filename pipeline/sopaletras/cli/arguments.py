"""The command line's flags."""

import argparse
import locale
import os
import re
from pathlib import Path
from typing import NoReturn

from sopaletras.batch.run import PAGE_SECONDS
from sopaletras.book.proof.findings import KINDS
from sopaletras.book.proof.rude_words import MIN_LETTERS
from sopaletras.report.printable import printable
from sopaletras.runtime.version import __version__
from sopaletras.values.alphabets import ALPHABETS
from sopaletras.values.notices import LANGUAGES
from sopaletras.values.options import ENGINES, FORMATS, KEY_STYLES, PATHS, PER_PAGE, SHEETS, STYLES

COMMANDS = {
    "solve": "find the words, and mark them on the original",
    "grade": "say which words a pen has marked on each of a class's sheets",
    "read": "write each grid and its list as a text puzzle, to correct by hand",
    "key": "write a compact answer key to print",
    "check": "proof-read a book of puzzles",
    "draw": "mark the files that stored results came from, with no new reading",
    "serve": "serve a web page that solves photos",
}
# What a command that lacks one of these flags does without it.
DEFAULTS = dict.fromkeys(("format", "vocabulary", "grid", "encoding")) | {"style": "colour"}
SWITCHES = dict.fromkeys(("hint", "numbers", "only_pages", "discover", "remaining", "force"), False)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, printable(f"{self.prog}: {message} (see {self.prog} --help)") + "\n")


def _default_language() -> str:
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), "")
    if not name and os.name == "nt":
        name = locale.getlocale()[0] or ""
    return "es" if re.match(r"es($|[_.@-])|spanish", name, re.IGNORECASE) else "en"


def build_parser() -> argparse.ArgumentParser:
    description = "Solve word searches from photos, scans, PDFs and text."
    parser = _Parser(prog="sopa", description=description, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"sopa {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    adders = {
        "solve": (_add_reading_flags, _add_grid_flag, _add_drawing_flags, _add_solving_flags),
        "grade": (_add_reading_flags, _add_grid_flag, _add_drawing_flags, _add_solving_flags, _add_grading_flags),
        "read": (_add_reading_flags, _add_text_flags),
        "key": (_add_reading_flags, _add_grid_flag, _add_key_flags),
        "check": (_add_reading_flags, _add_grid_flag, _add_checking_flags),
        "draw": (_add_stored_flags, _add_drawing_flags),
        "serve": (_add_serving_flags,),
    }
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        command.set_defaults(**DEFAULTS, **SWITCHES)
        for add_flags in adders[name]:
            add_flags(command)
        if name not in ("read", "serve"):
            command.add_argument("--force", action="store_true", help="replace files that sopaletras did not write")
        command.add_argument("--lang", choices=LANGUAGES, default=_default_language(), help="of the messages")
    return parser


def _add_reading_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="a picture, a PDF, a text puzzle, a folder, or - for standard input")
    words = command.add_mutually_exclusive_group()
    words.add_argument("--words", metavar="A,B,C", help="the words to find; default: the list printed on the page")
    words.add_argument(
        "--words-file", metavar="FILE", help="a text, Word, Excel or RTF file of words, or a picture of the list"
    )
    add("--ocr", choices=ENGINES, default="builtin", help="the reader; default: builtin")
    add(
        "--alphabet", choices=tuple(ALPHABETS), default="latin", help="default: told from the page; latin for tesseract"
    )
    add("--paths", choices=PATHS, default="auto", help="whether words bend; default: told from the puzzle")
    add("--sheets", type=int, choices=SHEETS, help="in each picture, as 2 for an open book; default: told from it")
    add("--region", metavar="X,Y,W,H", help="where the grid is, in pixels, or in points for a PDF")
    add("--pages", metavar="3-10,15", help="the pages to read")
    add("--password", help="of an encrypted PDF")
    add("--encoding", metavar="NAME", help="of text files that are not UTF-8, UTF-16 or Windows-1252")
    add("--jobs", type=int, metavar="N", help="pages read at once; default: the usable cores")
    add("--page-timeout", type=float, metavar="SECONDS", help=f"for each page of a batch; default: {PAGE_SECONDS:g}")
    add("--scheduler", metavar="tcp://HOST:8786", help="read the pages on a Dask cluster")
    add("--debug", type=Path, metavar="DIR", help="save a picture of each stage")
    add("--clues", action="store_true", help="answer definitions and themes, with a language model")
    add("--model", type=Path, metavar="FOLDER", help="that holds that model; default: download it once")


def _add_grid_flag(command: argparse.ArgumentParser) -> None:
    command.add_argument("--grid", type=Path, metavar="FILE|FOLDER", help="corrected text puzzles, from `sopa read`")


def _add_text_flags(command: argparse.ArgumentParser) -> None:
    command.add_argument("--out", type=Path, metavar="PATH", help="a .txt file for one grid, or else a folder")
    command.set_defaults(format="none")


def _add_stored_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("inputs", nargs="+", metavar="FILE", help="the output of --json and, if it has moved, the file that it is of")
    add("--pages", metavar="3-10,15", help="the pages to mark")
    add("--password", help="of an encrypted PDF")


def _add_drawing_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--out", type=Path, metavar="PATH", help="the marked file, or a folder; default: beside the input")
    add("--format", choices=FORMATS, help="of the marked files; none writes the data alone")
    add("--style", choices=STYLES, default="colour", help="bw draws outlines only, for printing")
    add("--numbers", action="store_true", help="number each band and its entry, for printing in black")
    add("--hint", action="store_true", help="mark only each word's first letter")
    add("--remaining", action="store_true", help="show only the words that no pen has marked yet")
    add("--only-pages", action="store_true", help="leave the pages that --pages does not name out of a PDF")


def _add_solving_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--json", action="store_true", help="print one JSON record a page")
    add(
        "--report",
        type=Path,
        metavar="FILE.csv|FILE.xlsx",
        help="write a row for each word or, in grading, for each sheet",
    )
    add("--leftover", action="store_true", help="print the letters that no word uses")
    add("--discover", action="store_true", help="look for likely hidden words too")
    add("--vocabulary", metavar="es|en|FILE", help="to discover from; default: the language that fits best")


def _add_grading_flags(command: argparse.ArgumentParser) -> None:
    command.add_argument("--blank", metavar="FILE", help="the sheet with nothing written on it, in each version")


def _add_key_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--out", type=Path, metavar="FILE.pdf", help="default: NAME.key.pdf")
    add("--per-page", type=int, choices=PER_PAGE, default=4, help="puzzles on a sheet; default: 4")
    add("--paper", type=str.lower, metavar="SIZE", help="a4 (the default), a5, letter, 6x9, 148x210mm, or book")
    add("--style", dest="key_style", choices=KEY_STYLES, default="colour", help="bw: grey outlines; answers: no filler")
    add("--numbers", action="store_true", help="number each word, and list the words under the grid")
    add("--gutter", metavar="LENGTH", help="added to the inner margin; default: 0.25in, but none on a4 and letter")
    add("--heading", metavar="TEXT", help="at the top of each sheet")
    add("--first-page", type=int, metavar="N", help="number the sheets from this")
    add("--append", action="store_true", help="write a copy of the book, with the key at its end")


def _add_checking_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--out", type=Path, metavar="FILE.pdf", help="write a copy of the PDF, with the findings as annotations")
    add("--json", action="store_true", help="print one JSON record a page, with its findings")
    add("--report", type=Path, metavar="FILE.csv|FILE.xlsx", help="write a row for each finding")
    add("--kinds", default="", metavar="A,B,C", help=f"show only these, of: {', '.join(KINDS)}")
    add("--accepted", type=Path, metavar="FILE.csv", help="findings that are not to be shown again")
    add("--accept", action="store_true", help="add the findings that are shown to that file")
    add("--rude-words", type=Path, metavar="FILE", help="more words that no grid should spell")
    add("--allow", default="", metavar="A,B,C", help="words that are not to be called rude")
    add("--min-letters", type=int, default=MIN_LETTERS, metavar="N", help=f"of a rude word; default: {MIN_LETTERS}")


def _add_serving_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
    add("--lan", action="store_true", help="serve the local network too, behind a random key")
    add("--new-key", action="store_true", help="with --lan, replace the key, so that old links stop working")
    add("--clues", action="store_true", help="answer definitions and themes, with a language model")
    add("--model", type=Path, metavar="FOLDER", help="that holds that model; default: download it once")
