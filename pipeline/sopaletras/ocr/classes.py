"""What the network's three outputs mean. Training and reading both take them from here."""

import string

SHAPES = string.ascii_uppercase + string.ascii_lowercase + string.digits
BLANK, JUNK, FOREIGN = range(len(SHAPES), len(SHAPES) + 3)
SHAPE_COUNT = len(SHAPES) + 3

# Combining marks: none, acute, tilde, diaeresis, grave, circumflex, cedilla.
MARKS = ("", "\u0301", "\u0303", "\u0308", "\u0300", "\u0302", "\u0327")
ACCENTED = "ÑÁÉÍÓÚÜÄÖËÏÀÈÌÒÙÂÊÎÔÛÃÕÇ"

TURN_COUNT = 8
TURNED_SHARE = 0.16  # of the training crops, shared evenly by the seven turns that are not upright
KIND_SPANS = ((0, 26), (26, 52), (52, len(SHAPES)))  # of SHAPES: upper case, lower case, digits
