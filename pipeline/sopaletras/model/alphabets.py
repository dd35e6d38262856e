"""The alphabets that are read from pictures, and the letters that look alike across them."""

import string
from dataclasses import dataclass
from functools import cache
from unicodedata import normalize


@dataclass(frozen=True)
class Alphabet:
    """In upper case, but for ß."""

    basic: str  # what any puzzle in it may hold
    special: str  # accented letters, and those of some languages only
    finals: str = ""  # lower-case forms that no capital gives

    @property
    def upper(self) -> str:
        return self.basic + self.special

    @property
    def lower(self) -> str:
        return self.upper.replace("İ", "").lower() + self.finals


ALPHABETS = {
    "latin": Alphabet(
        string.ascii_uppercase, "ÑÁÉÍÓÚÜÄÖËÏÀÈÌÒÙÂÊÎÔÛÃÕÇßÆØÅŒŁİȘȚĂĄĆĘŃŚŹŻČĎĚŇŘŠŤŮÝŽŐŰĞĐÞĀĒĪŪĖĮŲĶĻŅ", "ıð"
    ),
    "greek": Alphabet("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", "ΆΈΉΊΌΎΏΪ", "ς"),
    "cyrillic": Alphabet("АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", "ЁІЇЄҐЎЈЉЊЋЂЏ"),
}
# No picture tells these apart, so the networks have one class for each pair, and the page's script decides.
_TWINS = (
    ("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧοόΪ", "ABEZHIKMNOPTYXoóÏ"),
    ("АВЕКМНОРСТХІЈГПФЁЇаеорсухіјёїк", "ABEKMHOPCTXIJΓΠΦËÏaeopcyxijëïκ"),
    ("ŞşŢţÐẞ", "ȘșȚțĐß"),
)
_LOOKS = str.maketrans(*("".join(side) for side in zip(*_TWINS, strict=True)))


def look_of(text: str) -> str:
    """The text with each letter as the first of those that look like it."""
    return text.translate(_LOOKS)


@cache
def _twins_in(alphabet: str) -> dict[int, str]:
    twins = {ord(look_of(letter)[0]): letter for letter in alphabet if letter > "ɏ"}
    return twins | {ord(chr(latin).lower()): letter.lower() for latin, letter in twins.items()}


def in_alphabet(text: str, alphabet: str) -> str:
    """The text with each Latin letter as the Greek or Cyrillic one of that alphabet that looks like it."""
    return normalize("NFC", normalize("NFD", text).translate(_twins_in(alphabet)))
