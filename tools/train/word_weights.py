"""Fit the weights of discovery, clues and themes, on grids of model-written words."""

import json
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import Generator

from sopaletras.inputs.vocabulary import shipped_vocabulary
from sopaletras.runtime.networks import CLUES, DISCOVERY, Network, softmax
from sopaletras.solver.board import Board
from sopaletras.solver.discover import LEAST_ODDS, find_features
from sopaletras.solver.evidence import Evidence
from sopaletras.solver.meanings.loading import LazyModel
from sopaletras.solver.riddles.candidates import Candidates
from sopaletras.solver.riddles.clues import clue_features, likely_finds
from sopaletras.solver.riddles.themes import theme_features
from sopaletras.values import LetterGrid
from sopaletras.values.letters import fold
from sopaletras.values.options import Meanings
from tools.synth.texts.clue_sheets import Text, hide_all, texts
from tools.synth.texts.wording import rare_word
from tools.synth.texts.words import OWN_LANGUAGES, pick, shuffled, themes
from tools.train.job import Job

GRIDS_PER_TEXT = 4
# Of a list: real setters use far rarer words than our own lists have.
RARE_SHARES = (0, 0.3, 0.6)
PLURAL_SHARES = (0, 0, 0, 0.5)  # of a list: a setter who likes plurals uses many
MIN_LETTERS, MAX_LETTERS = 3, 18
RIDGE = 0.3
NEWTON_STEPS = 40
LONGEST_STEP = 0.25  # in any one weight; far from the best, a full step overshoots
# Of clues are fitted with their answer taken away, as if no vocabulary had it.
ABSENT_SHARE = 0.06

# Options x features, and the right option; -1 stands for none, whose score is 0.
Choice = tuple[np.ndarray, int]


def fit_choices(choices: Sequence[Choice]) -> np.ndarray:
    """The weights of a softmax over each choice's options, by Newton's method."""
    count, most = choices[0][0].shape[1], max(len(own) for own, _ in choices) + 1
    table = np.stack(
        [np.pad(options, ((0, most - len(options)), (0, 0))) for options, _ in choices]
    )
    is_padding = np.array([(np.arange(most) >= len(options)) for options, _ in choices])
    is_padding[:, -1] = False
    right = table[np.arange(len(table)), [at for _, at in choices]].sum(0)
    weights = np.zeros(count)
    for _ in range(NEWTON_STEPS):
        shares = softmax(np.where(is_padding, -np.inf, table @ weights))
        means = np.einsum("co,cof->cf", shares, table)
        flat = table.reshape(-1, count)
        curvature = (
            (flat.T * shares.ravel()) @ flat - means.T @ means + RIDGE * np.eye(count)
        )
        step = np.linalg.solve(curvature, right - means.sum(0) - RIDGE * weights)
        weights += step * min(1, LONGEST_STEP / np.abs(step).max())
    return weights


def _named(names: Sequence[str], weights: np.ndarray) -> dict[str, float]:
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def _write(network: Network, manifest: dict[str, dict[str, float]]) -> None:
    network.path.with_suffix(".json").write_text(json.dumps(manifest, indent=1) + "\n")
    print(manifest)


def _plural(word: str, lang: str) -> str:
    known = shipped_vocabulary(lang).frequencies
    return next((own for own in (word + "s", word + "es") if own in known), word)


def _themed_lists(rng: Generator) -> Iterator[Text]:
    own = [
        Text(lang, name, [word for word, _ in pairs], [])
        for lang in OWN_LANGUAGES
        for name, pairs in themes(lang).items()
    ]
    for text in [*texts("lists") * 2, *texts("themes", False), *own] * GRIDS_PER_TEXT:
        rare_share, plural_share = pick(rng, RARE_SHARES), pick(rng, PLURAL_SHARES)
        words = {}
        for word in shuffled(rng, text.words):
            word = rare_word(rng, text.lang) if rng.random() < rare_share else word
            word = _plural(word, text.lang) if rng.random() < plural_share else word
            is_plain = word.replace(" ", "").isalpha()
            if is_plain and MIN_LETTERS <= len(fold(word)) <= MAX_LETTERS:
                words[fold(word)] = word
        kept = list(words.values())[: pick(rng, (8, 12, 20, 30))]
        yield Text(text.lang, text.title, kept, [])


def fit_discovery(rng: Generator, meanings: Meanings) -> None:
    tables, labels = list[dict[str, list[float]]](), list[bool]()
    for text in _themed_lists(rng):
        truth = hide_all(rng, text, spare=pick(rng, (0, 2, 7)))
        candidates = Candidates(Evidence(Board(LetterGrid(truth.rows))))
        finds = [find for find in candidates.finds if find.odds > LEAST_ODDS]
        columns = find_features(candidates.board, finds, meanings)
        if "theme" in columns:
            tables.append(columns)
            labels += [find.place in truth.words.values() for find in finds]
    manifest, plain = {}, [name for name in tables[0] if name != "theme"]
    for kind, names in {"alone": plain, "with meanings": list(tables[0])}.items():
        rows = np.hstack([[table[name] for name in names] for table in tables]).T
        choices = [(row[None], own - 1) for row, own in zip(rows, labels, strict=True)]
        manifest[kind] = _named(names, fit_choices(choices))
    _write(DISCOVERY, manifest)


def fit_clues(rng: Generator, meanings: Meanings) -> None:
    choices, names = {"clues": list[Choice](), "themes": list[Choice]()}, {}
    for kind in choices:
        for text in texts(kind, is_reported=False) * GRIDS_PER_TEXT:
            grid = LetterGrid(hide_all(rng, text, spare=4).rows)
            candidates = Candidates(Evidence(Board(grid)))
            finds = likely_finds(candidates, len(text.words))
            keys = list(map(candidates.board.key, text.words))
            features = (
                clue_features(text.clues, finds, meanings)
                if text.clues
                else theme_features(text.title, [], finds, meanings)
            )
            names[kind], table = list(features), np.stack(list(features.values()), -1)
            if not text.clues:
                choices[kind] += [
                    (row[None], (find.key in keys) - 1)
                    for row, find in zip(table, finds, strict=True)
                ]
                continue
            for key, rows in zip(keys, table, strict=True):
                # The assignment keeps most of the other clues' answers from this one.
                shares = dict.fromkeys(keys, 0.5) | {key: ABSENT_SHARE}
                gone = {own for own, share in shares.items() if rng.random() < share}
                kept = [at for at, find in enumerate(finds) if find.key not in gone]
                own_keys = [finds[at].key for at in kept]
                choices[kind].append(
                    (rows[kept], own_keys.index(key) if key in own_keys else -1)
                )
    fitted = {kind: fit_choices(own) for kind, own in choices.items()}
    _write(CLUES, {kind: _named(names[kind], own) for kind, own in fitted.items()})


class _Remembering:
    """Most words come up again and again."""

    def __init__(self) -> None:
        self._model, self._known = LazyModel(None, print), dict[str, np.ndarray]()

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            self._known.update(zip(new, self._model.vectors(new), strict=True))
        return np.array([self._known[text] for text in texts])


def train(job: Job) -> None:
    fit = fit_discovery if job.recipe.name == "discovery" else fit_clues
    fit(job.rng(), _Remembering())
