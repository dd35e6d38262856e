"""What a sheet prints in place of its words: gaps, masks, scrambles and clues."""

from collections.abc import Sequence

from numpy.random import Generator

from tools.synth.texts.wording import rare_word
from tools.synth.texts.words import phrase, pick, shuffled, weighted

DISGUISES = ("gaps", "masks", "scrambles", "backwards")
GAP_SIGNS = ("_", "_", "_", "__", "__", " _ ", " _ ", "___", "?", "*", "•")
MASK_SIGNS = (" _", " _", " _", "_", "•", "•", "*", " •", "●")
CLUE_ENDINGS = ("",) * 5 + (" ______",) * 3 + (" ({n})", " ({n} letters)", " .........")


def clues_for(rng: Generator, words: Sequence[str], lang: str) -> list[str]:
    """They look like clues, and mean nothing."""
    kind = weighted(rng, {"definition": 4, "question": 1.5, "blank": 2, "short": 1})
    stop = {"question": "?", "blank": ""}.get(kind, pick(rng, ("", ".")))
    ending = pick(rng, CLUE_ENDINGS) * (kind != "blank")
    case = pick(rng, (str.capitalize,) * 5 + (str, str.upper))
    blank, longest = "_" * rng.integers(4, 14), pick(rng, (2, 5, 12))
    clues = []
    for word in words:
        extra = [rare_word(rng, lang) for _ in range(rng.integers(1, longest + 1))]
        if kind == "blank":
            text = phrase(rng, lang, "sentences", word=blank)
        elif kind == "short":
            text = " ".join(extra[:2])
        else:
            text = " ".join([phrase(rng, lang, "clues"), *extra[1:]])
        clues.append(case(text) + stop + ending.format(n=len(word)))
    return clues


def disguised(rng: Generator, words: Sequence[str], disguise: str) -> list[str]:
    """One sheet disguises all its words in the same way."""
    if disguise == "backwards":
        return [word[::-1] for word in words]
    if disguise == "scrambles":
        return [_scrambled(rng, word) for word in words]
    if disguise == "masks":
        sign, shown = pick(rng, MASK_SIGNS), pick(rng, (1, 1, 2))
        return [word[:shown] + sign * (len(word) - shown) for word in words]
    sign, share = pick(rng, GAP_SIGNS), pick(rng, (0.15, 0.3, 0.4))
    return [_gapped(rng, word, sign, share) for word in words]


def _scrambled(rng: Generator, word: str) -> str:
    tries = ("".join(shuffled(rng, word)) for _ in range(20))
    return next((each for each in tries if each not in (word, word[::-1])), word)


def _gapped(rng: Generator, word: str, sign: str, share: float) -> str:
    hidden = rng.permutation(len(word))[: max(round(share * len(word)), 1)]
    letters = [sign if at in hidden else letter for at, letter in enumerate(word)]
    return " ".join("".join(letters).split())
