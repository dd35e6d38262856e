"""How a grid spells a word: with the letters that it prints, or by convention."""

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import islice, product

from sopaletras.values.letters import capitals, fold
from sopaletras.values.lookalikes import as_kind

PLAIN = {
    "Ñ": "N",
    "Й": "И",
    "ẞ": "SS",
    "Æ": "AE",
    "Œ": "OE",
    "Ø": "O",
    "Ł": "L",
    "Đ": "D",
    "Þ": "TH",
}
PLAIN |= dict(
    zip(
        "ぁぃぅぇぉっゃゅょァィゥェォッャュョ",
        "あいうえおつやゆよアイウエオツヤユヨ",
        strict=True,
    )
)
SPELT_OUT = {"Ä": "AE", "Ö": "OE", "Ü": "UE", "Å": "AA", "Ø": "OE"}
LIGATURES = {"SS": "ẞ", "AE": "Æ", "OE": "Œ"}
STRESSES = "ÁÉÍÓÚΆΈΉΊΌΎΏ"  # these mark stress, and make no other letter
MAX_VARIANTS = 8


def as_printed(word: str, printed: Container[str], *, spelt_out: bool) -> str:
    """The word in upper case, with only the special letters that the grid prints."""
    letters = []
    for letter in capitals(unicodedata.normalize("NFC", word)):
        bare = fold(letter)
        if letter in printed and len(bare) == 1:
            letters.append(letter)
        elif spelt_out and letter in SPELT_OUT:
            letters.append(SPELT_OUT[letter])
        else:
            letters.append(bare if bare in printed else PLAIN.get(bare, bare))
    return "".join(letters)


def with_ligatures(letters: str, printed: Container[str]) -> Iterator[str]:
    """The ways to write it with the grid's ligatures: GROẞE holds GROSSE."""
    for pair, ligature in LIGATURES.items():
        if ligature in printed and pair in letters:
            first, *rest = letters.split(pair)
            for joints in islice(
                product((ligature, pair), repeat=len(rest)), MAX_VARIANTS
            ):
                yield first + "".join(map(str.__add__, joints, rest))


def with_digits_as_letters(word: str, letters: str) -> list[str]:
    """A lone 1 or 0 among pictured letters reads as I, L or O.

    This holds for a number that stands apart in a word.
    """
    is_apart = re.search(r"[^\W\d] \d+$|^\d+ [^\W\d]|^\d\d$", word)
    return [as_kind(letters, kind) for kind in ("upper", "lower")] if is_apart else []


def is_needed(letter: str, printed: Container[str]) -> bool:
    """Whether a cell without this accent is another letter.

    Spanish has Ü too, but neither Ä nor Ö.
    """
    is_spanish = letter == "Ü" and "Ä" not in printed and "Ö" not in printed
    return letter != fold(letter) and letter not in STRESSES and not is_spanish
