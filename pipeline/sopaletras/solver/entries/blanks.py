"""The blanks that a sheet prints: for a word's missing letters, and to write on."""

import re

BLANKS = "_•●○*"  # that stand for a letter
BLANK_SIGNS = BLANKS + "?.·…-"  # that may
# After some print. A faint line reads partly as dots and dashes.
_LINE_AFTER = re.compile(r"\s(?:[_.-]*__[\s_.:-]*|\.{4,})$")
_LINE_BEFORE = re.compile(r"^[_. -]*__[_.]* $")


def without_line_after(text: str) -> str:
    """The text without the line to write on that it may end in."""
    return _LINE_AFTER.sub("", text)


def without_line_before(signs: str) -> str:
    return _LINE_BEFORE.sub("", signs)
