"""The matching rules' view of text: which characters count, and which are equal."""

import unicodedata
from functools import cache

DISTINCT = "ÑЙẞ"  # letters of their own, though Unicode builds them from others
LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZÑ0123456789"
ALPHABETS = {
    "latin": LATIN,
    "greek": "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    "cyrillic": "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",
}


@cache
def capital(character: str) -> str:
    """Upper case that stays one character."""
    upper = "ẞ" if character == "ß" else character.upper()
    return upper if len(upper) == 1 else character


@cache
def _fold_character(character: str) -> str:
    if capital(character) in DISTINCT:
        return capital(character)
    if unicodedata.category(character) == "Lm" or character in "´ºª":  # apostrophes and ordinals in disguise
        return ""
    return "".join(part for part in unicodedata.normalize("NFKD", character).upper() if part.isalnum())


def fold(text: str) -> str:
    """Upper case, with no accents, spaces or punctuation. Ñ stays."""
    if text.isascii() and text.isalnum():
        return text.upper()
    return "".join(map(_fold_character, unicodedata.normalize("NFC", text)))


def fold_cell(character: str) -> str:
    return _fold_character(character)[:1] or character
