"""Each command's flags, as argparse takes them.

Their texts are in `help/`, a file a language.
"""

from pathlib import Path
from typing import Any

from sopaletras.book.proof.rude_words import MIN_LETTERS
from sopaletras.values.alphabets import ALPHABETS
from sopaletras.values.options import (
    ENGINES,
    FORMATS,
    KEY_STYLES,
    LEVELS,
    PATHS,
    PER_PAGE,
    SHEETS,
    STYLES,
)

Flags = dict[str, dict[str, Any]]

SWITCH = {"action": "store_true"}
FORCE: Flags = {
    "--force": {"action": "store_const", "dest": "replaces", "const": "any"}
}
MEANINGS: Flags = {"--clues": SWITCH, "--model": {"type": Path, "metavar": "FOLDER"}}
PAGES: Flags = {"--pages": {"metavar": "3-10,15"}, "--password": {}}
READING: Flags = {
    "inputs": {"nargs": "+", "metavar": "INPUT"},
    "--words": {"metavar": "A,B,C"},
    "--words-file": {"metavar": "FILE"},
    "--ocr": {"choices": ENGINES, "default": "builtin"},
    "--alphabet": {"choices": tuple(ALPHABETS), "default": "latin"},
    "--paths": {"choices": PATHS, "default": "auto"},
    "--sheets": {"type": int, "choices": SHEETS},
    "--region": {"metavar": "X,Y,W,H"},
    **PAGES,
    "--encoding": {"metavar": "NAME"},
    "--jobs": {"type": int, "metavar": "N"},
    "--page-timeout": {"type": float, "metavar": "SECONDS"},
    "--scheduler": {"metavar": "tcp://HOST:8786"},
    "--debug": {"type": Path, "metavar": "DIR"},
    **MEANINGS,
}
CORRECTED: Flags = READING | {"--grid": {"type": Path, "metavar": "FILE|FOLDER"}}
DRAWING: Flags = {
    "--out": {"type": Path, "metavar": "PATH"},
    "--format": {"choices": FORMATS},
    "--style": {"choices": STYLES, "default": "colour"},
    **dict.fromkeys(("--numbers", "--hint", "--remaining", "--only-pages"), SWITCH),
}
REPORTING: Flags = {
    "--json": SWITCH,
    "--report": {"type": Path, "metavar": "FILE.csv|FILE.xlsx"},
}
SOLVING: Flags = {
    **CORRECTED,
    **DRAWING,
    **REPORTING,
    "--leftover": SWITCH,
    "--discover": SWITCH,
    "--vocabulary": {"metavar": "es|en|FILE"},
}
MAKING: Flags = {
    "--out": {"type": Path, "metavar": "FILE.pdf", "required": True},
    "--title": {"metavar": "TEXT"},
    "--size": {"metavar": "12x12"},
    "--level": {"choices": LEVELS, "default": "medium"},
    "--keep-grid": SWITCH,
    "--pupils": {"type": Path, "metavar": "FILE"},
    "--name-columns": {"metavar": "2,3"},
    "--seed": {"type": int, "metavar": "N"},
    "--paper": {"type": str.lower, "metavar": "SIZE", "default": "a4"},
}
KEY: Flags = {
    "--out": {"type": Path, "metavar": "FILE.pdf"},
    "--per-page": {"type": int, "choices": PER_PAGE, "default": 4},
    "--paper": {"type": str.lower, "metavar": "SIZE"},
    "--style": {"dest": "key_style", "choices": KEY_STYLES, "default": "colour"},
    "--numbers": SWITCH,
    "--gutter": {"metavar": "LENGTH"},
    "--heading": {"metavar": "TEXT"},
    "--first-page": {"type": int, "metavar": "N"},
    "--append": SWITCH,
}
CHECKING: Flags = {
    "--out": {"type": Path, "metavar": "FILE.pdf"},
    **REPORTING,
    "--kinds": {"default": "", "metavar": "A,B,C"},
    "--accepted": {"type": Path, "metavar": "FILE.csv"},
    "--accept": SWITCH,
    "--rude-words": {"type": Path, "metavar": "FILE"},
    "--allow": {"default": "", "metavar": "A,B,C"},
    "--min-letters": {"type": int, "default": MIN_LETTERS, "metavar": "N"},
}
GRADING: Flags = {
    "--blank": {"metavar": "FILE"},
    "--per-pupil": {"type": Path, "metavar": "FOLDER"},
}
SERVING: Flags = {
    "--port": {"type": int, "default": 8000},
    "--lan": SWITCH,
    "--new-key": SWITCH,
}

COMMANDS: dict[str, Flags] = {
    "solve": SOLVING | FORCE,
    "make": MAKING | CORRECTED | {"inputs": {"nargs": "*", "metavar": "INPUT"}} | FORCE,
    "grade": GRADING | SOLVING | FORCE,
    "read": READING | {"--out": {"type": Path, "metavar": "PATH"}},
    "key": KEY | CORRECTED | FORCE,
    "check": CHECKING | CORRECTED | FORCE,
    "draw": {"inputs": {"nargs": "+", "metavar": "FILE"}} | PAGES | DRAWING | FORCE,
    "serve": SERVING | MEANINGS,
}
# What a command that lacks one of these flags does without it.
DEFAULTS = {
    **dict.fromkeys(("format", "vocabulary", "grid", "encoding")),
    **dict.fromkeys(("hint", "numbers", "only_pages", "discover", "remaining"), False),
    "style": "colour",
    "replaces": "ours",
}
