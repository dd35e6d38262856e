"""The matching rules' view of text: which characters count, and which are equal."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

DISTINCT = "ÑЙẞ"  # letters of their own, though Unicode builds them from others
# From Devanagari on, a mark is a vowel or a voicing, and no mere accent.
FIRST_MARKED_SCRIPT = "\u0900"
# But for these blocks, which hold more Latin and Greek, and symbols.
ACCENTED_LATER = ("\u1d00", "\u2fff")
# Final forms, and the two ways to type one letter.
_SAME = str.maketrans("ךםןףץŞŢÐ", "כמנפצȘȚĐ")


@cache
def capital(character: str) -> str:
    """Upper case that stays one character."""
    upper = "ẞ" if character == "ß" else character.upper()
    if upper in "ŞŢÐ":
        return upper.translate(_SAME)
    return upper if len(upper) == 1 else character


def capitals(text: str) -> str:
    return text.upper() if text.isascii() else "".join(map(capital, text))


@cache
def _fold_character(character: str) -> str:
    upper, category = capital(character), unicodedata.category(character)
    if upper in DISTINCT:
        return upper
    is_accented = ACCENTED_LATER[0] <= character <= ACCENTED_LATER[1]
    if character >= FIRST_MARKED_SCRIPT and not is_accented:
        is_letter = category[0] in "LN" or (category[0] == "M" and character < "\ufe00")
        return capitals(unicodedata.normalize("NFKC", character)) * is_letter
    if category == "Lm" or character in "´ºª":  # apostrophes and ordinals in disguise
        return ""
    parts = unicodedata.normalize("NFKD", character).upper().translate(_SAME)
    return "".join(part for part in parts if part.isalnum())


def fold(text: str) -> str:
    """Upper case, with no accents, spaces or punctuation. Ñ stays."""
    if text.isascii() and text.isalnum():
        return text.upper()
    return "".join(map(_fold_character, unicodedata.normalize("NFC", text)))


def distinct_keys(words: Sequence[str]) -> list[str]:
    """Each word folded, but for those that only their accents tell apart."""
    spellings = ["".join(filter(fold, capitals(word))) for word in words]
    alike = defaultdict(set)
    for spelling in spellings:
        alike[fold(spelling)].add(spelling)
    pairs = zip(spellings, map(fold, words), strict=True)
    return [spelling if len(alike[key]) > 1 else key for spelling, key in pairs]


def fold_cell(token: str) -> str:
    """The signs for a hole, a wildcard and an unreadable cell stay."""
    return fold(token) or token


def clusters(text: str) -> list[str]:
    """Each character with the marks that are written on it."""
    found: list[str] = []
    for character in text:
        if found and unicodedata.category(character)[0] == "M":
            found[-1] += character
        else:
            found.append(character)
    return found
