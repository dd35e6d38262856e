"""The one table of characters that look alike, and the ways to consult it."""

import re
from functools import cache
from unicodedata import normalize

# No picture tells these pairs apart, so each is one class, and the script decides.
_TWINS = (
    ("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧοόΪ", "ABEZHIKMNOPTYXoóÏ"),
    ("АВЕКМНОРСТХІЈГПФЁЇаеорсухіјёїк", "ABEKMHOPCTXIJΓΠΦËÏaeopcyxijëïκ"),
    ("ŞşŢţÐẞ", "ȘșȚțĐß"),
)
# Many fonts draw each group alike, so a reader mixes them up even when it is sure.
_CONFUSED = ("Il1|", "O0o", "NÑ", "ÑŃŇ", "nñ", "OØ", "Bß", "Ο0", "О0", "З3", "Б6")
# What two letters that touch may be read as.
MERGED = {"m": "rn", "d": "cl"}
# What a letter reads as with a stroke through it.
STRUCK = {"O": "Ø", "L": "Ł", "D": "Đ"}
_SAME_IN_BOTH_CASES = frozenset("cosuvwxz")
# What a character stands for among capitals, among lower case, and among digits.
_STANDS_FOR = {
    "upper": ("|l1![]025$8(", "IIIIIIOZSSBC"),
    "lower": ("|I109", "LLLOG"),
    "digits": ("OoIlL|SB", "00111158"),
}

_LOOKS = str.maketrans(*("".join(side) for side in zip(*_TWINS, strict=True)))
_TRANSLATIONS = {kind: str.maketrans(*sides) for kind, sides in _STANDS_FOR.items()}


def look_of(text: str) -> str:
    """The text with each letter as the twin that the networks know it by."""
    return text.translate(_LOOKS)


@cache
def _twins_in(alphabet: str) -> dict[int, str]:
    twins = {ord(look_of(letter)[0]): letter for letter in alphabet if letter > "ɏ"}
    return twins | {
        ord(chr(latin).lower()): letter.lower() for latin, letter in twins.items()
    }


def in_alphabet(text: str, alphabet: str) -> str:
    """The text with each Latin letter as its twin in that alphabet."""
    return normalize("NFC", normalize("NFD", text).translate(_twins_in(alphabet)))


@cache
def confused_with(character: str) -> str:
    """The other characters that a reader may have seen, when it reads this one."""
    others = (other for group in _CONFUSED if character in group for other in group)
    return "".join(dict.fromkeys(other for other in others if other != character))


def in_one_case(text: str) -> str:
    """The text with a word in capitals where its small letters differ only in size."""
    is_one_case = text.isupper() or text.islower()
    return text if is_one_case else re.sub(r"[^\W\d_]{3,}", _in_one_case, text)


def _in_one_case(word: re.Match[str]) -> str:
    small = [letter for letter in word[0] if letter.islower()]
    has_capitals = any(letter.isupper() for letter in word[0][1:])
    is_capital = has_capitals and _SAME_IN_BOTH_CASES.issuperset(small)
    return word[0].upper() if is_capital else word[0]


def as_kind(text: str, kind: str) -> str:
    """The text as it is meant where all is of one kind: upper, lower or digits."""
    return text.translate(_TRANSLATIONS[kind])
