"""`sopa make`."""

import argparse

from sopaletras.classroom.making.run import make_sheets
from sopaletras.classroom.making.worksheets import remarks_on
from sopaletras.cli.options import given_options, open_inputs, teller
from sopaletras.cli.terminal import tell, tell_saved
from sopaletras.values import text


def make(args: argparse.Namespace) -> int:
    made = make_sheets(open_inputs(args), given_options(args), teller(args.lang))
    remarks = (*made.pupils.remarks(args.lang), *remarks_on(made.sheets))
    for notice in (*remarks, *made.notices):
        tell(notice)
    tell(text("made", args.lang, count=len(made.sheets)))
    tell_saved(made.saved, args.lang)
    return int(bool(made.notices) or not made.sheets)
