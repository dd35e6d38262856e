"""Each command's flags, as argparse takes them.

Their texts are in `help/`, a file a language.
"""

from pathlib import Path
from typing import Any

from sopaletras.classroom.options import LEVELS
from sopaletras.press.options import KEY_STYLES, PER_PAGE
from sopaletras.values.alphabets import ALPHABETS
from sopaletras.values.options import ENGINES, FORMATS, PATHS, SHEETS, STYLES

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
    "--ocr": {"choices": ENGINES},
    "--alphabet": {"choices": tuple(ALPHABETS)},
    "--paths": {"choices": PATHS},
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
    "--style": {"choices": STYLES},
    **dict.fromkeys(("--flat", "--numbers", "--hint"), SWITCH),
    **dict.fromkeys(("--remaining", "--only-pages"), SWITCH),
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
    "--level": {"choices": LEVELS},
    "--keep-grid": SWITCH,
    "--pupils": {"metavar": "FILE"},
    "--name-columns": {"metavar": "2,3"},
    "--seed": {"type": int, "metavar": "N"},
    "--paper": {"type": str.lower, "metavar": "SIZE"},
}
KEY: Flags = {
    "--out": {"type": Path, "metavar": "FILE.pdf"},
    "--per-page": {"type": int, "choices": PER_PAGE},
    "--paper": {"type": str.lower, "metavar": "SIZE"},
    "--style": {"choices": KEY_STYLES},
    "--numbers": SWITCH,
    "--gutter": {"metavar": "LENGTH"},
    "--heading": {"metavar": "TEXT"},
    "--first-page": {"type": int, "metavar": "N"},
    "--append": SWITCH,
}
CHECKING: Flags = {
    "--out": {"type": Path, "metavar": "FILE.pdf"},
    **REPORTING,
    "--kinds": {"metavar": "A,B,C"},
    "--accepted": {"type": Path, "metavar": "FILE.csv"},
    "--accept": SWITCH,
    "--rude-words": {"metavar": "FILE"},
    "--allow": {"metavar": "A,B,C"},
    "--min-letters": {"type": int, "metavar": "N"},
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
