"""The entry point: it turns every expected failure into one line and an exit code."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence

from sopaletras.batch.options import open_meanings
from sopaletras.batch.progress import tidy_up
from sopaletras.cli.arguments import parse
from sopaletras.cli.check_command import check
from sopaletras.cli.draw_command import draw
from sopaletras.cli.grade_command import grade
from sopaletras.cli.interrupts import interrupts_outside_imports
from sopaletras.cli.key_command import key
from sopaletras.cli.make_command import make
from sopaletras.cli.options import teller
from sopaletras.cli.read_command import read
from sopaletras.cli.solve_command import solve
from sopaletras.cli.terminal import tell
from sopaletras.runtime.cores import NO_SPINNING
from sopaletras.values import SopaError, say, text

INTERRUPTED, BROKEN_PIPE = 130, 141  # the shell's codes for SIGINT and SIGPIPE
# Between collections; Python's default spends a third of a large solve collecting.
YOUNG_OBJECTS = 100_000


def _serve(args: argparse.Namespace) -> int:
    try:
        from sopaletras.web.server import serve
    except ImportError:
        raise SopaError("needs_extra", extra="web") from None
    meanings = open_meanings(vars(args), teller(args.lang))
    serve(args.port, args.lang, meanings, lan=args.lan, new_key=args.new_key)
    return 0


COMMANDS = {
    "solve": solve,
    "make": make,
    "grade": grade,
    "read": read,
    "key": key,
    "check": check,
    "draw": draw,
    "serve": _serve,
}


def main(arguments: Sequence[str] | None = None) -> int:
    args = parse(sys.argv[1:] if arguments is None else arguments)
    tidy_up()
    try:
        with interrupts_outside_imports():
            return COMMANDS[args.command](args)
    except SopaError as error:
        tell(f"sopa: {say(error.notice, args.lang)}")
        return 2
    except KeyboardInterrupt:
        tell(text("interrupted", args.lang))
        return INTERRUPTED
    except OSError as error:  # stdout is closed or full
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return BROKEN_PIPE
        tell(f"sopa: {error}")
        return 2


def run() -> None:
    gc.set_threshold(YOUNG_OBJECTS)
    os.environ.update(NO_SPINNING | os.environ)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Nobody chose a Windows pipe's old code page, or an ASCII locale.
            is_chosen = stream.isatty() and stream.encoding != "ascii"
            stream.reconfigure(
                encoding=None if is_chosen else "utf-8", errors="replace"
            )
    sys.exit(main())
