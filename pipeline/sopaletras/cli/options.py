"""The options and the sources that the command's flags stand for."""

import argparse
import glob
import os
import sys
from typing import Any

from sopaletras.batch.documents import natural_key
from sopaletras.batch.options import Tell
from sopaletras.cli.terminal import tell
from sopaletras.inputs.source import Source, from_path, from_stream, with_encoding
from sopaletras.values import say
from sopaletras.values.options import (
    ReadOptions,
)

FILE_FLAGS = {
    "words_file": "words",
    "rude_words": "rude",
    "blank": "blank",
    "pupils": "pupils",
}


def open_source(name: str, args: argparse.Namespace) -> Source:
    encoding = vars(args).get("encoding")
    if name != "-":
        return with_encoding(from_path(name, args.password), encoding)
    return with_encoding(from_stream(name, sys.stdin.buffer, args.password), encoding)


def open_inputs(args: argparse.Namespace) -> list[Source]:
    """A pattern is expanded here, since the shells of Windows pass it on."""
    names = []
    for name in args.inputs:
        is_pattern = any(sign in name for sign in "*?") and not os.path.lexists(name)
        matches = glob.glob(name.replace("[", "[[]")) if is_pattern else []
        names += sorted(matches, key=natural_key) or [name]
    return [open_source(name, args) for name in names]


def given_options(args: argparse.Namespace) -> dict[str, Any]:
    """The flags as the library's keywords, with the files that they name opened."""
    given = {name: value for name, value in vars(args).items() if value is not None}
    for flag, keyword in FILE_FLAGS.items():
        if flag in given:
            given[keyword] = open_source(given[flag], args)
    if given.get("ocr") == "tesseract" and "scheduler" not in given:
        from sopaletras.ocr.engines import open_reader

        # Say once that it is missing, and not for each page.
        open_reader("tesseract", given.get("alphabet", ReadOptions.alphabet))
    return given


def teller(lang: str) -> Tell:
    return lambda notice: tell(say(notice, lang))
