"""What the networks' outputs mean. The product learns it from their manifests."""

import string
import unicodedata

from sopaletras.values.alphabets import ALPHABETS
from sopaletras.values.lookalikes import look_of

LETTERS = "".join(
    dict.fromkeys(
        look_of("".join(each.upper + each.lower for each in ALPHABETS.values()))
    )
)


def parts(character: str) -> tuple[str, str]:
    """The bare shape, and its combining mark, if any. A comma below is a cedilla."""
    base, *marks = unicodedata.normalize("NFD", character)
    return look_of(base), "".join(marks[:1]).replace("\u0326", "\u0327")


_PLAIN = string.ascii_uppercase + string.ascii_lowercase + string.digits
# The first release's classes keep their places, so that training can go on from its
# weights.
SHAPES = list(
    dict.fromkeys(
        [
            *_PLAIN,
            "blank",
            "junk",
            "foreign",
            "wild",
            "several",
            *(parts(c)[0] for c in LETTERS),
        ]
    )
)
MARKS = list(
    dict.fromkeys(
        ["", *"\u0301\u0303\u0308\u0300\u0302\u0327", *(parts(c)[1] for c in LETTERS)]
    )
)
TURNS = 8
# Of the training crops, shared evenly by the seven turns that are not upright.
TURNED_SHARE = 0.12

BULLET = "•"  # stands for every bullet, tick box and small picture
CHARACTERS = ["", " ", *LETTERS, *string.digits, *".,:;-/()[]'\"!?¡¿&=+_|@#%©→", BULLET]
