"""What the role model is shown of each span: its looks, place and evidence.

Every column has a name. The model's manifest lists them in the order of its fit.
"""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from sopaletras.inputs.vocabulary import is_word
from sopaletras.solver.board import UNSURE, Board
from sopaletras.solver.entries.blanks import (
    BLANKS,
)
from sopaletras.solver.entries.hints import asked_count, lexicon, unexplained_words
from sopaletras.solver.entries.hypotheses import Hypothesis
from sopaletras.solver.entries.spans import Span
from sopaletras.solver.evidence import Evidence
from sopaletras.values import Flat
from sopaletras.values.letters import fold

# Each has a value for every span, or for every hypothesis.
Columns = dict[str, Sequence[float] | np.ndarray]

SIGNS = (
    ",;",
    ":",
    "-–—",
    "/|",
    "=→>⇒",
    "([",
    ")]",
    ".…",
    "?!¿¡",
    "_",
    "•●○◦▪■□☐★*·✓✔",
    "\"“”«»'",
    "@©&+#%",
    " ",
)
CASES = ("upper", "lower", "title", "none")
WORD_GROUPS = ("puzzle", "label", "joiner", "small")  # of the lexicon
ODDS_SCALE = 10.0  # log odds that make a feature about 1
CLEAR_ODDS = 3.0  # log odds from which a string is unlikely to be in the grid by chance
MIN_MISPRINT = 5  # letters
MAX_DIGITS = 3  # of an entry's number
MAX_ROOM = 3  # letters
SIDES = ("left", "top", "right", "bottom")


@dataclass(frozen=True)
class Setting:
    """The grid whose list is sought, and the page's other grids."""

    evidence: Evidence
    others: Sequence[Evidence] = ()
    is_same_page: bool = True  # as the lines


def squashed(odds: float | None) -> float:
    return math.tanh((odds or 0) / ODDS_SCALE)


def best_held(count: int, hypotheses: Sequence[Hypothesis]) -> list[Hypothesis | None]:
    """For each of so many spans, the likeliest string of the grid that covers it."""
    best: list[Hypothesis | None] = [None] * count
    held = [each for each in hypotheses if each.grid_odds is not None]
    for hypothesis in sorted(
        held, key=lambda each: (each.odds, each.reader_odds, len(each.spans))
    ):
        for at in hypothesis.spans:
            best[at] = hypothesis
    return best


def span_features(
    spans: Sequence[Span], hypotheses: Sequence[Hypothesis], setting: Setting
) -> Columns:
    best = best_held(len(spans), hypotheses)
    # A line beside an entry is to write on. Beside other print it makes a form's field.
    pairs = zip(spans, best, strict=True)
    signs = [span.signs if held else (span.before, span.after) for span, held in pairs]
    return (
        _wording(spans, signs)
        | _standing_in_line(spans, best)
        | _grid_evidence(spans, hypotheses, best, setting)
        | _looks(spans, best)
        | _places(spans, setting)
        | {
            name: [value] * len(spans)
            for name, value in _page_facts(spans, hypotheses, best, setting).items()
        }
        | _signs_of_riddles(spans, signs, setting.evidence)
        | _room(spans)
    )


def _signs_of_riddles(
    spans: Sequence[Span], signs: Sequence[tuple[str, str]], evidence: Evidence
) -> Columns:
    keys = [evidence.board.key(span.text) for span in spans]
    unknown = ["" if is_word(key) else key for key in keys]
    as_anagrams = [squashed(evidence.anagrams.odds(key)) for key in unknown]
    return {
        "odds of an anagram": as_anagrams,
        "is a word backwards": [is_word(key[::-1]) for key in unknown],
        "blanks before": [_blanks(before) for before, _ in signs],
        "blanks after": [_blanks(after) for _, after in signs],
    }


def _blanks(signs: str) -> float:
    return math.log1p(sum(map(signs.count, BLANKS))) / 2


def _room(spans: Sequence[Span]) -> Columns:
    before, after = np.minimum([span.room for span in spans], MAX_ROOM).T / 2
    return {"room before": before, "room after": after}


def _wording(spans: Sequence[Span], signs: Sequence[tuple[str, str]]) -> Columns:
    keys = [fold(span.text) for span in spans]
    counts = Counter(keys)
    columns: Columns = {
        f"lexicon {group}": [key in lexicon()[group] for key in keys]
        for group in WORD_GROUPS
    }
    columns |= {f"case {case}": [span.case == case for span in spans] for case in CASES}
    columns |= {
        f"{length} letters": [len(key) == length for key in keys] for length in range(4)
    }
    for group in SIGNS:
        own = frozenset(group)
        columns[f"{group} before"] = [not own.isdisjoint(before) for before, _ in signs]
        columns[f"{group} after"] = [not own.isdisjoint(after) for _, after in signs]
    return columns | {
        "length": [min(len(key), 16) / 8 for key in keys],
        "is a number": [key.isdigit() for key in keys],
        "is repeated": [counts[key] > 1 for key in keys],
        "is a word": [is_word(key) for key in keys],
        "least confidence": [min(span.confidences) for span in spans],
        "mean confidence": [
            sum(span.confidences) / len(span.confidences) for span in spans
        ],
        "is certain": [min(span.confidences) == 1 for span in spans],
        "is glued before": [not span.before and not span.is_first for span in spans],
        "is glued after": [not span.after and not span.is_last for span in spans],
    }


def _standing_in_line(
    spans: Sequence[Span], best: Sequence[Hypothesis | None]
) -> Columns:
    lines = _numbered([id(span.line) for span in spans])
    per_line = np.bincount(lines)
    held_per_line = np.bincount(lines, [bool(each and each.odds > 0) for each in best])
    return {
        "is first": [span.is_first for span in spans],
        "is last": [span.is_last for span in spans],
        "spans in line": np.log(per_line[lines]) / 2,
        "held in line": (held_per_line / per_line)[lines],
        "is clipped": [span.line.clipped for span in spans],
        "is turned": [span.line.turn != 0 for span in spans],
        "detection": [4 * (1 - span.line.probability) for span in spans],
    }


def _grid_evidence(
    spans: Sequence[Span],
    hypotheses: Sequence[Hypothesis],
    best: Sequence[Hypothesis | None],
    setting: Setting,
) -> Columns:
    board = setting.evidence.board
    keys = [board.key(span.text) for span in spans]
    alone = best_held(len(spans), [each for each in hypotheses if len(each.spans) == 1])
    runs = [each.spans if each else () for each in best]
    return {
        "is held alone": [each is not None for each in alone],
        "odds alone": [
            squashed(each.reader_odds + (each.grid_odds or 0)) if each else 0
            for each in alone
        ],
        "odds of its string": [squashed(each.odds) if each else 0 for each in best],
        "reader's odds of its string": [
            squashed(2 * each.reader_odds) if each else 0 for each in best
        ],
        "begins a longer string": [
            len(run) > 1 and run[0] == at for at, run in enumerate(runs)
        ],
        "continues a string": [at in run[1:] for at, run in enumerate(runs)],
        "string goes on": [at in run[:-1] for at, run in enumerate(runs)],
        "string wraps": [
            bool(run) and spans[run[0]].line is not spans[run[-1]].line for run in runs
        ],
        "odds in another grid": [
            squashed(_odds_elsewhere(span.text, setting)) for span in spans
        ],
        "nearness": [
            0 if own else squashed(_nearness(key, board))
            for key, own in zip(keys, alone, strict=True)
        ],
        "rarity": [squashed(board.rarity(key) / 2) for key in keys],
        "is too long": [len(key) > max(board.shape) for key in keys],
    }


def _odds_elsewhere(text: str, setting: Setting) -> float:
    return max((other.exact(text) or 0 for other in setting.others), default=0)


def _nearness(key: str, board: Board) -> float:
    """The log odds of the longest beginning and end that the grid holds.

    They are high for a misprint.
    """
    if len(key) < MIN_MISPRINT:
        return 0
    unspelt = (size for size in range(2, len(key) + 1) if not board.spells(key[:size]))
    head = next(unspelt, len(key) + 1) - 1
    rest = len(key) - head
    tail = next(
        (size - 1 for size in range(2, rest + 1) if not board.spells(key[-size:])), rest
    )
    ends = (key[:head], key[len(key) - tail :])
    return sum(max(board.surprise(part), 0) for part in ends if len(part) > 2)


def _weight(span: Span) -> float:
    return max(span.line.weights[span.start] if span.text else 0, 0.02)


def _looks(spans: Sequence[Span], best: Sequence[Hypothesis | None]) -> Columns:
    """Each against that of the spans that the grid bears out, mostly entries."""
    says = [
        min(each.odds, ODDS_SCALE) if each and each.odds > 0 else 0 for each in best
    ]
    says = [
        own + len(span.text) / 100 + 1e-6 for own, span in zip(says, spans, strict=True)
    ]
    flats = (span.flat for span in spans)
    lengths = [max(flat.right - flat.left, flat.bottom - flat.top) for flat in flats]
    sized = zip(lengths, spans, strict=True)
    pitches = [own / span.line.height / max(len(span.text), 4) for own, span in sized]
    looks = {
        "height": np.log([span.line.height for span in spans]),
        "weight": np.log([_weight(span) for span in spans]),
        "ink": np.array([span.line.ink for span in spans]),
        "ground": np.array([span.line.ground for span in spans]),
    }
    columns: Columns = {
        name: 3 * (own - np.average(own, weights=says)).clip(-1, 1)
        for name, own in looks.items()
    }
    underlines = [
        span.line.underlines[span.start] if span.text else 0 for span in spans
    ]
    return columns | {"underline": underlines, "pitch": np.minimum(pitches, 3)}


def _places(spans: Sequence[Span], setting: Setting) -> Columns:
    board, flats = setting.evidence.board, np.array([span.flat for span in spans])
    grid = board.grid.flat if setting.is_same_page else None
    others = [other.board.grid.flat for other in setting.others if setting.is_same_page]
    options = np.array([_beside(flats, other) for other in others or [None]])
    nearest = options[
        options[..., : len(SIDES)].max(2).argmin(0), np.arange(len(spans))
    ]
    names = (*SIDES, "closeness", "offset", "presence")
    named = zip(names, _beside(flats, grid).T, strict=True)
    columns: Columns = {f"grid {name}": own for name, own in named}
    columns |= {
        f"other grid {name}": own for name, own in zip(names, nearest.T, strict=True)
    }
    heights = np.array([span.line.height for span in spans])
    columns["height in cells"] = (
        np.log(heights * board.shape[0] / (grid[3] - grid[1])) if grid else heights * 0
    )
    return columns


def _beside(flats: np.ndarray, grid: Flat | None) -> np.ndarray:
    """Spans x 7: how far beyond each side of a grid, closeness, offset, presence."""
    if grid is None:
        return np.zeros((len(flats), len(SIDES) + 3))
    left, top, right, bottom = flats.T
    width = grid[2] - grid[0]
    margins = [grid[0] - right, grid[1] - bottom, left - grid[2], top - grid[3]]
    beyond = np.stack(margins, 1) / width
    closeness = np.exp(-8 * beyond.max(1)).clip(0, 2)
    offset = ((left + right) / 2 - grid[0]) / width - 0.5
    return np.column_stack(
        [np.arcsinh(4 * beyond) / 2, closeness, offset, np.ones(len(flats))]
    ).clip(-3, 3)


def _page_facts(
    spans: Sequence[Span],
    hypotheses: Sequence[Hypothesis],
    best: Sequence[Hypothesis | None],
    setting: Setting,
) -> dict[str, float]:
    board = setting.evidence.board
    held = {each for each in best if each and each.odds > 0}
    asked = asked_count([span.line for span in spans if span.is_first])
    unexplained = unexplained_words(
        board, (fold(each.text) for each in hypotheses if each.grid_odds is not None)
    )
    return {
        "held strings": math.log1p(sum(each.odds > CLEAR_ODDS for each in held)) / 2,
        "words bend": board.rules.neighbours != "straight",
        "grid is plain": board.is_plain,
        "grid's doubt": min(10 * float((board.sureness < UNSURE).mean()), 2),
        "count is asked": asked is not None,
        "shortage": math.tanh((asked - len(held)) / 2) if asked else 0,
        "unexplained words": math.log1p(len(unexplained)),
        "longest unexplained": squashed(
            max((board.surprise(word) - ODDS_SCALE for word in unexplained), default=0)
        ),
    }


def span_relations(spans: Sequence[Span], hypotheses: Sequence[Hypothesis]) -> Columns:
    """The facts from which the network works out how each pair of spans stands.

    Labels are equal or they are not.
    """
    lines = _numbered([id(span.line) for span in spans])
    best = best_held(len(spans), hypotheses)
    keys = [fold(span.text) for span in spans]
    return {
        "left": [span.flat.left for span in spans],
        "right": [span.flat.right for span in spans],
        "baseline": [span.baseline for span in spans],
        "height": [span.line.height for span in spans],
        "line's left": [span.line.flat.left for span in spans],
        "weight": np.log([_weight(span) for span in spans]),
        "ink": [span.line.ink for span in spans],
        "ground": [span.line.ground for span in spans],
        "number": [
            int(key) if key.isdecimal() and len(key) <= MAX_DIGITS else -1000 * (at + 1)
            for at, key in enumerate(keys)
        ],
        "rank": np.arange(len(spans)) - np.searchsorted(lines, lines),
        "line": lines,
        "string": [each.spans[0] if each else at for at, each in enumerate(best)],
        "key": _numbered(keys),
        "case": _numbered([span.case for span in spans]),
        "signs before": _numbered([span.before.strip() for span in spans]),
        "signs after": _numbered([span.after.strip() for span in spans]),
    }


def _numbered(values: Sequence[Hashable]) -> np.ndarray:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values])
