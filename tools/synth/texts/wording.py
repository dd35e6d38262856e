"""Entries as real lists word them: rare words, names, phrases, abbreviations and slips
at a word's end.
"""

from functools import cache

from numpy.random import Generator

from sopaletras.inputs.vocabulary import common_words as ranked_words
from tools.synth.texts.words import OWN_LANGUAGES, common_words, phrase, pick

Pair = tuple[str, str]  # a word and its translation

Twists = frozenset[str]

RARE_WORDS = 140  # more than the longest list
COMMONEST_WORDS = 25_000
# Lists for young readers hold the words that elsewhere join entries, or fill a
# sentence.
SMALL_WORDS = {
    "en": "and and and the or in on to up go ox we me he it is at my by no so you for",
    "es": "el la los las un una de del en con por que yo tu mi no si sin ir pi fe",
}


@cache
def _vocabulary(lang: str) -> list[str]:
    return [
        word for word in ranked_words(lang)[100:COMMONEST_WORDS] if 3 <= len(word) <= 13
    ]


def rare_word(rng: Generator, lang: str, name_share: float = 0) -> str:
    """A word from beyond the themes.

    A name is made of the halves of two, so no vocabulary has it.
    """
    if lang not in OWN_LANGUAGES:
        return pick(rng, common_words(lang)).lower()
    word = pick(rng, _vocabulary(lang))
    if rng.random() < name_share:
        other = pick(rng, _vocabulary(lang))
        return word[: len(word) // 2 + 1] + other[len(other) // 2 :]
    return word


def twisted_words(
    rng: Generator, lang: str, pairs: list[Pair], twists: Twists
) -> list[Pair]:
    if lang not in OWN_LANGUAGES:
        return pairs
    if "rare words" in twists:
        name_share = pick(rng, (0, 0, 0.1, 0.3, 0.9))
        rare = [
            (rare_word(rng, lang, name_share), other) for _, other in pairs[:RARE_WORDS]
        ]
        pairs = rare + pairs[RARE_WORDS:]
    if "small words" in twists:
        pairs = pairs.copy()
        for at in rng.integers(10, size=pick(rng, (1, 1, 2, 4))):
            pairs[at] = (pick(rng, SMALL_WORDS[lang].split()), pairs[at][1])
    if "phrases" in twists:
        share = pick(rng, (0.1, 0.25, 0.5, 0.9))
        phrased = [
            (_phrase(rng, lang, word), other) for word, other in pairs[:RARE_WORDS]
        ]
        pairs = [
            new if rng.random() < share else old
            for old, new in zip(pairs, phrased, strict=False)
        ]
    return pairs


def _phrase(rng: Generator, lang: str, word: str) -> str:
    other = rare_word(rng, lang)[: rng.integers(3, 9)]
    if rng.random() < 0.3:
        return phrase(rng, lang, "compounds", word=word, other=other)
    return f"{word} {other}"


def with_slips(rng: Generator, listed: list[Pair]) -> list[Pair]:
    """One or two entries lose or gain a letter at an end, or have two swapped, and the
    grid is left as it was.
    """
    listed = listed.copy()
    for at in rng.integers(len(listed), size=pick(rng, (1, 1, 2))):
        word, translation = listed[at]
        if len(word) > 4 and word.isalpha():
            swapped = word[0] + word[2] + word[1] + word[3:]
            slips = (
                word[:-1],
                word[:-1],
                word[1:],
                word + "s",
                word + "s",
                word[:-1] + "a",
                swapped,
            )
            listed[at] = (pick(rng, slips), translation)
    return listed
