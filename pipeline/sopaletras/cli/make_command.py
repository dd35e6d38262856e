"""`sopa make`."""

import argparse
from dataclasses import replace

from sopaletras.batch.making import make_sheets
from sopaletras.book.materials import Material
from sopaletras.book.worksheets import remarks_on
from sopaletras.cli.options import naming, open_inputs, open_source, run_options
from sopaletras.cli.terminal import tell, tell_saved
from sopaletras.inputs.pupils import ClassList, read_pupils
from sopaletras.values import SopaError, text
from sopaletras.values.options import MakeOptions, parse_columns, parse_size


def make(args: argparse.Namespace) -> int:
    if not args.inputs and args.words is None and args.words_file is None:
        raise SopaError("nothing_to_make")
    if args.words_file and not args.inputs:  # it may be a picture of a puzzle too
        args.inputs, args.words_file = [args.words_file], None
    pupils, lang = ClassList(), args.lang
    columns = parse_columns(args.name_columns or "")
    if args.pupils:
        with naming(args.pupils, lang):
            pupils = read_pupils(open_source(str(args.pupils), args), columns)
    elif columns:
        raise SopaError("bad_columns")
    options = MakeOptions(
        title=args.title,
        size=None if args.size is None else parse_size(args.size),
        level=args.level,
        keep_grid=args.keep_grid,
        clues=args.clues,
        pupils=tuple(pupils.names),
        seed=args.seed,
        paper=args.paper,
        lang=args.lang,
    )
    reading = run_options(args)
    reading = replace(
        reading, other_inputs=(*reading.other_inputs, *filter(None, [args.pupils]))
    )
    sources = open_inputs(args) or Material.of_lines(args.words.splitlines())
    made = make_sheets(sources, reading, options, args.out)
    for notice in (*pupils.remarks(lang), *remarks_on(made.sheets), *made.notices):
        tell(notice)
    tell(text("made", args.lang, count=len(made.sheets)))
    tell_saved(made.saved, args.lang)
    return int(bool(made.notices) or not made.sheets)
