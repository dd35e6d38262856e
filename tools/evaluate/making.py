"""Score the sheets that `make` writes: read back, proof-read, and graded by name."""

import io
from collections import Counter

import numpy as np
import pypdfium2
from PIL import Image

import sopaletras
from sopaletras.classroom.options import LEVELS
from sopaletras.press.proof.rude_words import rude_words
from sopaletras.values import PageResult, SopaError
from sopaletras.values.letters import fold
from tools.evaluate.cases import Scored
from tools.synth.classes import marked_by_hand
from tools.synth.texts.wording import rare_word
from tools.synth.texts.words import OWN_LANGUAGES, common_words, pick

PUPILS, LEFT_OUT = 30, 2
CLASS_WORDS = 12


def random_words(rng: np.random.Generator, count: int) -> list[str]:
    """Of one language and in one case, with accents, rare words and entries of two
    words among them.
    """
    lang, case = (
        pick(rng, OWN_LANGUAGES),
        pick(rng, (str.upper, str.lower, str.capitalize)),
    )
    words = [
        pick(rng, (pick(rng, common_words(lang)), rare_word(rng, lang)))
        for _ in range(count)
    ]
    polite = (word for word in words if fold(word) not in rude_words())
    return list({fold(word): case(word) for word in polite}.values())


def score_made(seed: int) -> list[Scored]:
    """A size that is too small is replaced by the one that the refusal names."""
    rng, file = np.random.default_rng([seed, 8]), io.BytesIO()
    words = random_words(rng, int(rng.integers(3, 35)))
    size = pick(rng, (None, tuple(rng.integers(6, 24, 2).tolist())))
    level, paper = pick(rng, LEVELS), pick(rng, ("a4", "a4", "letter", "a5"))
    options = {"words": words, "level": level, "seed": seed, "paper": paper}
    try:
        (made,) = sopaletras.make(out=file, size=size, **options)
    except SopaError as error:
        (made,) = sopaletras.make(
            out=file, size=error.notice.values["enough"], **options
        )
    (read,) = sopaletras.check(file.getvalue())
    lost = _answers(made) ^ _answers(read)
    faults = [
        *(f"{word} differs" for word, _ in lost),
        *(finding.message for finding in read.findings or ()),
    ]
    return [(f"{seed}", Counter({"pages": 1, "pages right": not faults}), faults)]


def _answers(result: PageResult) -> set[tuple[str, frozenset]]:
    words = (word for puzzle in result.puzzles for word in puzzle.words)
    return {(word.word, frozenset(word.cells)) for word in words}


def score_named_class(seed: int) -> list[Scored]:
    """Named sheets are marked, photographed and shuffled, and some are left out."""
    rng, blank = np.random.default_rng([seed, 9]), io.BytesIO()
    names = [f"Pupil {number}" for number in range(1, PUPILS + 1)]
    sopaletras.make(
        words=random_words(rng, CLASS_WORDS), pupils=names, seed=seed, out=blank
    )
    read, document = (
        sopaletras.solve(blank.getvalue()),
        pypdfium2.PdfDocument(blank.getvalue()),
    )
    order = rng.permutation(PUPILS).tolist()
    worked = [
        marked_by_hand(document[at], read[at].puzzles[0], rng)
        for at in order[LEFT_OUT:]
    ]
    results = sopaletras.grade(
        [Image.fromarray(pixels) for pixels, _ in worked], blank=blank.getvalue()
    )

    tally, faults = Counter[str](), []
    for at, (_, work), result in zip(order[LEFT_OUT:], worked, results, strict=True):
        said = {
            word.word: word.marked for puzzle in result.puzzles for word in puzzle.words
        }
        words = [word.word for word in read[at].puzzles[0].words]
        wrong = [word for word in words if said.get(word) is not (word in work.marked)]
        is_named = [puzzle.name for puzzle in result.puzzles] == [names[at]]
        tally.update({"sheets": 1, "names right": is_named, "sheets right": not wrong})
        tally.update({"marks": len(words), "marks right": len(words) - len(wrong)})
        faults += [f"{names[at]}: {word}" for word in wrong] + [
            f"{names[at]} unnamed"
        ] * (not is_named)
    tally["wrongly missing"] = len(
        set(results[-1].missing) ^ {names[at] for at in order[:LEFT_OUT]}
    )
    return [(f"{seed}", tally, faults)]
