"""The options and the sources that the command's flags stand for."""

import argparse
import glob
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from sopaletras.batch.arguments import open_meanings, solve_options
from sopaletras.batch.inputs import natural_key
from sopaletras.batch.run import Run, RunOptions
from sopaletras.batch.stored import StoredRun, stored_run
from sopaletras.cli.terminal import tell
from sopaletras.inputs.source import Source, from_path, from_stream, with_encoding
from sopaletras.inputs.word_files import read_word_file
from sopaletras.stages.page import read_list_picture
from sopaletras.values import SopaError, say
from sopaletras.values.options import (
    DrawOptions,
    ReadOptions,
    parse_pages,
    parse_region,
)


@contextmanager
def naming(path: object, lang: str) -> Iterator[None]:
    try:
        yield
    except SopaError as error:
        if path is None:
            raise
        raise SopaError(
            "in_file", path=str(path), cause=say(error.notice, lang)
        ) from None


def open_source(name: str, args: argparse.Namespace) -> Source:
    source = (
        from_stream(name, sys.stdin.buffer, args.password)
        if name == "-"
        else from_path(name, args.password)
    )
    return with_encoding(source, args.encoding)


def open_inputs(args: argparse.Namespace) -> list[Source]:
    """A pattern that names no file itself is expanded here, since the shells of Windows
    pass it on.
    """
    names = []
    for name in args.inputs:
        is_pattern = any(sign in name for sign in "*?") and not os.path.lexists(name)
        matches = glob.glob(name.replace("[", "[[]")) if is_pattern else []
        names += sorted(matches, key=natural_key) or [name]
    return [open_source(name, args) for name in names]


def read_words(path: Path, args: argparse.Namespace) -> list[str]:
    with naming(path, args.lang):
        return read_word_file(open_source(str(path), args))


def run_options(args: argparse.Namespace) -> RunOptions:
    region = None if args.region is None else parse_region(args.region)
    is_typed = args.words is not None or args.words_file is not None
    read = ReadOptions(
        args.ocr,
        args.alphabet,
        region,
        lists=not is_typed,
        pen=args.remaining,
        sheets=args.sheets,
    )
    if args.ocr == "tesseract" and not args.scheduler:
        from sopaletras.ocr.engines import open_reader

        # Say once that it is missing, and not for each page.
        open_reader(args.ocr, args.alphabet)
    with naming(args.vocabulary, args.lang):
        solve = solve_options(
            args.words, args.vocabulary, args.lang, args.paths, discover=args.discover
        )
    meanings = open_meanings(
        args.model, lambda notice: tell(say(notice, args.lang)), clues=args.clues
    )
    solve = replace(solve, marks=args.remaining, meanings=meanings)
    if args.words_file is not None:
        with naming(args.words_file, args.lang):
            source = open_source(args.words_file, args)
            if source.kind() != "text":
                solve = replace(solve, list_lines=read_list_picture(source, read))
            elif words := read_word_file(source):
                solve = replace(solve, words=tuple(words))
            else:
                raise SopaError("no_typed_words")
    if args.grid and not args.grid.exists():
        with naming(args.grid, args.lang):
            raise SopaError("missing_file")
    return RunOptions(
        read,
        solve,
        draw_options(args),
        None if args.pages is None else parse_pages(args.pages),
        args.jobs,
        args.page_timeout,
        args.scheduler,
        corrections=args.grid,
        debug=args.debug,
        other_inputs=tuple(
            Path(name) for name in (args.words_file, args.vocabulary) if name
        ),
        replaces=args.replaces,
    )


def draw_options(args: argparse.Namespace) -> DrawOptions:
    options = DrawOptions(
        args.out, args.format, args.style, args.hint, args.numbers, args.only_pages
    )
    return replace(options, show="remaining") if args.remaining else options


def unmarked_run(args: argparse.Namespace, options: RunOptions) -> Run | StoredRun:
    """A run that marks no file, or the stored results of one."""
    sources = open_inputs(args)
    stored = stored_run(sources, options.pages, args.lang, args.replaces)
    return stored or Run(
        sources, replace(options, draw=DrawOptions(format="none"), output=args.out)
    )
