"""Words as a sheet disguises them: with gaps, under a mask, scrambled or backwards."""

from collections.abc import Sequence

from numpy.random import Generator

from tools.synth.words import pick, shuffled

DISGUISES = ("gaps", "masks", "scrambles", "backwards")
GAP_SIGNS = ("_", "_", "_", "__", "__", " _ ", " _ ", "___", "?", "*", "•")
MASK_SIGNS = (" _", " _", " _", "_", "•", "•", "*", " •", "●")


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
