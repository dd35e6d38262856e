"""Propose what each run of spans may say: a string of the grid, or what was read."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sopaletras.solver.entries.completions import completions
from sopaletras.solver.entries.decoding import START, Beam, Decoder, across_lines
from sopaletras.solver.entries.spans import SAME_ROW, Span, hidden_ends, text_of, tidied
from sopaletras.solver.evidence import Evidence

MAX_SPANS = 14  # of a string of the grid, whose letters may each stand apart
MAX_FREE_SPANS = 5
MAX_LINE_JUMPS = 3
# Texts that are sought under doubtful cells. A blurred grid may spell any run of spans.
MAX_GUESSES = 500
MAX_RIVALS = 3  # strings of the grid, for one run of spans
# The reader's and the grid's log odds together, from which another text is proposed.
RIVAL_ODDS = -2.0
# In heights of a capital: the widest, and the furthest down that an entry wraps.
WORD_SPACE = 3.0
# Their log: that a line has lost letters at a fold, and that it has anywhere else.
HIDDEN_END_ODDS, UNSEEN_END_ODDS = -0.5, -5.0


@dataclass(frozen=True)
class Hypothesis:
    spans: tuple[int, ...]  # their numbers on the page, in reading order
    text: str
    reader_odds: float  # their log, against the likeliest text of those spans
    # Their log, against filler having spelt it; None where the grid does not.
    grid_odds: float | None
    is_as_read: bool  # its text is the likeliest one
    is_completed: bool = False  # the grid gave it an end that the reader did not see

    @property
    def odds(self) -> float:
        return self.reader_odds + max(self.grid_odds or 0, 0)


def propose(spans: Sequence[Span], evidence: Evidence) -> list[Hypothesis]:
    """Every span has at least one hypothesis: itself alone, as it was read."""
    decoder, followers = Decoder(evidence), _followers(spans)
    hypotheses = list[Hypothesis]()
    waiting = deque[tuple[tuple[int, ...], Sequence[Beam], bool]](
        ((at,), decoder.read(START, span.steps_after(None)), True)
        for at, span in enumerate(spans)
    )
    last_guess = len(evidence.guesses) + MAX_GUESSES
    while waiting:
        run, beams, may_be_free = waiting.popleft()
        if len(run) > 1 and len(evidence.guesses) > last_guess:
            beams = []
        hypotheses += _readings(
            run, [spans[at] for at in run], beams, evidence, may_be_free=may_be_free
        )
        jumps = len({id(spans[at].line) for at in run}) - 1
        beams = [beam for beam in beams if beam.key] if len(run) < MAX_SPANS else []
        for follower, is_near in followers[run[-1]]:
            last, span = spans[run[-1]], spans[follower]
            is_jump = span.line is not last.line
            if follower in run or jumps + is_jump > MAX_LINE_JUMPS:
                continue
            onward = decoder.read(
                across_lines(beams) if is_jump else beams, span.steps_after(last)
            )
            is_short = len(run) < MAX_FREE_SPANS and jumps + is_jump < 2
            goes_on_free = may_be_free and is_near and is_short
            if onward or goes_on_free:
                waiting.append(((*run, follower), onward, goes_on_free))
    return hypotheses


def _readings(
    run: tuple[int, ...],
    spans: list[Span],
    beams: Sequence[Beam],
    evidence: Evidence,
    *,
    may_be_free: bool,
) -> Iterator[Hypothesis]:
    """The run as it was read, and as the few strings of the grid that fit it best."""
    text = text_of(spans)
    key = evidence.board.key(text)
    is_worth_a_search = bool(key) and (len(run) == 1 or bool(beams))
    odds = None
    if is_worth_a_search:
        odds = evidence.likely(text)
    elif may_be_free:
        odds = evidence.exact(text)
    if may_be_free or odds is not None:
        yield Hypothesis(run, text, 0.0, odds, is_as_read=True)
    for longer in completions(text, spans, evidence):
        if (odds := evidence.exact(longer)) is not None:
            loss = HIDDEN_END_ODDS if any(hidden_ends(spans)) else UNSEEN_END_ODDS
            yield Hypothesis(
                run, longer, loss, odds, is_as_read=False, is_completed=True
            )

    others = (beam for beam in sorted(beams) if beam.key != key)
    rivals = {beam.key: beam for beam in others if evidence.strings.holds(beam.key)}
    merits = {
        own: beam.odds + evidence.board.surprise(own) for own, beam in rivals.items()
    }
    for own in sorted(merits, key=merits.__getitem__, reverse=True)[:MAX_RIVALS]:
        beam = rivals[own]
        is_rival = max(merits[own], beam.odds) > RIVAL_ODDS
        if is_rival and (odds := evidence.likely(tidied(beam.text))) is not None:
            yield Hypothesis(run, tidied(beam.text), beam.odds, odds, is_as_read=False)


def _followers(spans: Sequence[Span]) -> list[list[tuple[int, bool]]]:
    """The spans that each may run on into, and whether each is near it.

    They are the next of its line or, from a line's end, the next of its row and those
    that begin a line below. Text that the grid lacks runs on only into a near one.
    """
    left, _, right, baseline = np.array([span.line.flat for span in spans]).T
    can_begin = np.array(
        [span.is_first and bool(span.text) and not span.line.turn for span in spans]
    )
    followers = list[list[tuple[int, bool]]]()
    for at, span in enumerate(spans):
        if span.text and not span.is_last:
            followers.append([(at + 1, True)])
        elif not span.text or span.line.turn:
            followers.append([])
        else:
            down = (baseline - baseline[at]) / span.line.height
            gap = (left - right[at]) / span.line.height
            is_beside = (
                (np.abs(down) < SAME_ROW) & (left > left[at]) & (gap < WORD_SPACE)
            )
            is_below = (down > SAME_ROW) & (down < WORD_SPACE) & (gap < 0)
            beside = sorted(
                np.flatnonzero(can_begin & is_beside).tolist(), key=left.__getitem__
            )
            below = np.flatnonzero(can_begin & is_below).tolist()
            own = [(other, True) for other in beside[:1]]
            followers.append(
                own + [(other, bool(right[other] > left[at])) for other in below]
            )
    return followers
