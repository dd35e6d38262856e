"""The alphabets that are read from pictures."""

import string
from dataclasses import dataclass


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
        string.ascii_uppercase,
        "ÑÁÉÍÓÚÜÄÖËÏÀÈÌÒÙÂÊÎÔÛÃÕÇßÆØÅŒŁİȘȚĂĄĆĘŃŚŹŻČĎĚŇŘŠŤŮÝŽŐŰĞĐÞĀĒĪŪĖĮŲĶĻŅ",
        "ıð",
    ),
    "greek": Alphabet("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", "ΆΈΉΊΌΎΏΪ", "ς"),
    "cyrillic": Alphabet("АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", "ЁІЇЄҐЎЈЉЊЋЂЏ"),
}
