"""The command line's flags, and the options that they stand for."""

import argparse
import locale
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from sopaletras.batch.arguments import solve_options
from sopaletras.batch.run import PAGE_SECONDS, RunOptions
from sopaletras.book.proof.rude_words import MIN_LETTERS
from sopaletras.inputs.source import Source, from_path, from_stream, with_encoding
from sopaletras.inputs.word_files import read_word_file
from sopaletras.model import SopaError, say
from sopaletras.model.alphabets import ALPHABETS
from sopaletras.model.notices import LANGUAGES
from sopaletras.model.options import (
    ENGINES,
    FORMATS,
    KEY_STYLES,
    PAPERS,
    PATHS,
    PER_PAGE,
    STYLES,
    DrawOptions,
    ReadOptions,
    parse_pages,
    parse_region,
)
from sopaletras.report.printable import printable
from sopaletras.stages.reading import read_list_picture


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, printable(f"{self.prog}: {message} (see {self.prog} --help)") + "\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"sopa {version('sopaletras')}")
        parser.exit()


def _default_language() -> str:
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), "")
    if not name and os.name == "nt":
        name = locale.getlocale()[0] or ""
    return "es" if re.match(r"es($|[_.@-])|spanish", name, re.IGNORECASE) else "en"


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="sopa", description="Solve word searches from photos, scans, PDFs and text.", allow_abbrev=False
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version")
    commands = parser.add_subparsers(dest="command", required=True)
    solve, read, key, check, serve = (
        commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        for name, purpose in (
            ("solve", "find the words, and mark them on the original"),
            ("read", "write each grid and its list as a text puzzle, to correct by hand"),
            ("key", "write a compact answer key to print"),
            ("check", "proof-read a book of puzzles"),
            ("serve", "serve a web page that solves photos"),
        )
    )
    for command in (solve, read, key, check):
        _add_reading_flags(command)
        command.set_defaults(
            format=None,
            style="colour",
            hint=False,
            numbers=False,
            only_pages=False,
            discover=False,
            vocabulary=None,
            grid=None,
        )
    for command in (solve, key, check):
        command.add_argument(
            "--grid", type=Path, metavar="FILE|FOLDER", help="corrected text puzzles, from `sopa read`"
        )
    for command in (solve, key):
        command.add_argument(
            "--numbers", action="store_true", help="number each band and its entry, for printing in black"
        )
    _add_key_flags(key)
    _add_checking_flags(check)
    read.add_argument("--out", type=Path, metavar="PATH", help="a .txt file for one grid, or else a folder")
    read.set_defaults(format="none")
    _add_solving_flags(solve)
    serve.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
    serve.add_argument("--lan", action="store_true", help="serve the local network too, behind a random key")
    serve.add_argument(
        "--new-key", action="store_true", help="with --lan, replace the key, so that old links stop working"
    )
    for command in (solve, read, key, check, serve):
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
    add("--region", metavar="X,Y,W,H", help="where the grid is, in pixels, or in points for a PDF")
    add("--pages", metavar="3-10,15", help="the pages to read")
    add("--password", help="of an encrypted PDF")
    add("--encoding", metavar="NAME", help="of text files that are not UTF-8, UTF-16 or Windows-1252")
    add("--jobs", type=int, metavar="N", help="pages read at once; default: the usable cores")
    add("--page-timeout", type=float, metavar="SECONDS", help=f"for each page of a batch; default: {PAGE_SECONDS:g}")
    add("--scheduler", metavar="tcp://HOST:8786", help="read the pages on a Dask cluster")
    add("--debug", type=Path, metavar="DIR", help="save a picture of each stage")


def _add_solving_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--out", type=Path, metavar="PATH", help="the marked file, or a folder; default: NAME.solved.EXT")
    add("--format", choices=FORMATS, help="of the marked files; none writes the data alone")
    add("--style", choices=STYLES, default="colour", help="bw draws outlines only, for printing")
    add("--hint", action="store_true", help="mark only each word's first letter")
    add("--json", action="store_true", help="print one JSON record a page")
    add("--report", type=Path, metavar="FILE.csv", help="write a row for each word")
    add("--leftover", action="store_true", help="print the letters that no word uses")
    add("--discover", action="store_true", help="look for likely hidden words too")
    add("--vocabulary", metavar="es|en|FILE", help="to discover from; default: the language that fits best")
    add("--only-pages", action="store_true", help="leave the pages that --pages does not name out of a PDF")


def _add_key_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--out", type=Path, metavar="FILE.pdf", help="default: NAME.key.pdf")
    add("--per-page", type=int, choices=PER_PAGE, default=4, help="puzzles on a sheet; default: 4")
    add("--paper", type=str.lower, choices=PAPERS, default="a4", help="default: a4")
    add("--style", dest="key_style", choices=KEY_STYLES, default="colour", help="bw: grey outlines; answers: no filler")


def _add_checking_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--out", type=Path, metavar="FILE.pdf", help="write a copy of the PDF, with the findings as annotations")
    add("--json", action="store_true", help="print one JSON record a page, with its findings")
    add("--report", type=Path, metavar="FILE.csv", help="write a row for each finding")
    add("--rude-words", type=Path, metavar="FILE", help="more words that no grid should spell")
    add("--allow", default="", metavar="A,B,C", help="words that are not to be called rude")
    add("--min-letters", type=int, default=MIN_LETTERS, metavar="N", help=f"of a rude word; default: {MIN_LETTERS}")


@contextmanager
def _naming(path: object, lang: str) -> Iterator[None]:
    try:
        yield
    except SopaError as error:
        if path is None:
            raise
        raise SopaError("in_file", path=str(path), cause=say(error.notice, lang)) from None


def open_source(name: str, args: argparse.Namespace) -> Source:
    source = from_stream(name, sys.stdin.buffer, args.password) if name == "-" else from_path(name, args.password)
    return with_encoding(source, args.encoding)


def read_words(path: Path, args: argparse.Namespace) -> list[str]:
    with _naming(path, args.lang):
        return read_word_file(open_source(str(path), args))


def run_options(args: argparse.Namespace) -> RunOptions:
    region = None if args.region is None else parse_region(args.region)
    read = ReadOptions(args.ocr, args.alphabet, region, lists=args.words is None and args.words_file is None)
    if args.ocr == "tesseract" and not args.scheduler:
        from sopaletras.ocr.engines import open_reader

        open_reader(args.ocr, args.alphabet)  # say once that it is missing, and not for each page
    with _naming(args.vocabulary, args.lang):
        solve = solve_options(args.words, args.discover, args.vocabulary, args.lang, args.paths)
    if args.words_file is not None:
        with _naming(args.words_file, args.lang):
            source = open_source(args.words_file, args)
            if source.kind() != "text":
                solve = replace(solve, list_lines=read_list_picture(source, read))
            elif words := read_word_file(source):
                solve = replace(solve, words=tuple(words))
            else:
                raise SopaError("no_typed_words")
    if args.grid and not args.grid.exists():
        with _naming(args.grid, args.lang):
            raise SopaError("missing_file")
    return RunOptions(
        read,
        solve,
        DrawOptions(args.out, args.format, args.style, args.hint, args.numbers, args.only_pages),
        None if args.pages is None else parse_pages(args.pages),
        args.jobs,
        args.page_timeout,
        args.scheduler,
        corrections=args.grid,
        debug=args.debug,
        other_inputs=tuple(Path(name) for name in (args.words_file, args.vocabulary) if name),
    )
