"""Check phrases against a grid, and settle where one entry ends and the next begins."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from sopaletras.solver.board import Board
from sopaletras.solver.exact import find_exact
from sopaletras.solver.likely import find_likely
from sopaletras.solver.near import find_near
from sopaletras.wordlist.furniture import is_furniture, is_label
from sopaletras.wordlist.mending import DOUBTFUL, mend
from sopaletras.wordlist.phrases import Phrase, tidy

MAX_JOINED_TOKENS = 5
BULLET_LETTERS = "OoD0QCUJeL"  # what it makes of a tick box
BAR_LETTERS = "Il1"  # and of a bar between entries
MIN_BULLETED = 2  # entries
WIDE_SPACE = 1.9  # in letter heights, between the middles of the characters on each side of a space
COLUMN_SLACK = 0.6  # in letter heights
COLUMN_REACH = 9  # in letter heights, up and down
TELLING = 4.0  # log odds against chance
MAX_ICON_LETTERS = 2
ICON_STEP = 1.45  # of the usual step between characters
MAX_NEAR_SEARCHES = 150


@dataclass(frozen=True)
class Candidate:
    phrase: Phrase
    text: str  # as mended
    evidence: float | None  # the log of the odds against chance; None where the grid does not hold it

    @property
    def held(self) -> bool:
        return self.evidence is not None


class Matcher:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._held: dict[str, bool] = {}
        self._near_searches = 0

    def _look_up(self, texts: Iterable[str]) -> None:
        keys = list({self._board.key(text) for text in texts} - self._held.keys())
        self._held.update(zip(keys, map(bool, find_exact(self._board, keys)), strict=True))

    def holds(self, text: str) -> bool:
        key = self._board.key(text)
        if key not in self._held:
            self._look_up([text])
        return len(key) >= 2 and self._held[key]

    def candidates(self, phrases: Sequence[Phrase]) -> list[Candidate]:
        phrases = [phrase for phrase in phrases if not is_label(phrase)]
        runs = [run.text for phrase in phrases for run in _runs(phrase)]
        self._look_up([*runs, *(run[1:] for run in runs), *(phrase.text for phrase in phrases)])
        phrases = self._without_bullets(
            self._split([self._without_icon(self._without_strays(each)) for each in phrases])
        )
        return [self._judge(phrase) for phrase in phrases]

    def _without_strays(self, phrase: Phrase) -> Phrase:
        """A lone O or I beside a word is a tick box or a bar, even where the grid has that letter next to the word."""
        tokens = phrase.tokens()
        if len(tokens) > 1 and tokens[0].text in ("O", "o", "0", "l", "1") and len(tokens[1].key) > 2:
            tokens = tokens[1:]
        if len(tokens) > 1 and tokens[-1].text in tuple(BAR_LETTERS) and self.holds(tokens[0].through(tokens[-2]).text):
            tokens = tokens[:-1]
        return tokens[0].through(tokens[-1])

    def _without_icon(self, phrase: Phrase) -> Phrase:
        """A small picture before an entry reads as a doubtful letter or two, a little apart from the rest."""
        spelling = phrase.line.spelling
        steps = np.diff(spelling.positions[phrase.start : phrase.stop])
        for count in range(1, min(MAX_ICON_LETTERS, len(phrase.key) - 4) + 1):
            rest = phrase.part(count, len(phrase.text))
            is_doubtful = max(spelling.confidences[phrase.start : rest.start]) < DOUBTFUL
            is_apart = steps[count - 1] > ICON_STEP * np.median(steps)
            if is_doubtful and is_apart and self.holds(rest.text) and not self.holds(phrase.text):
                return rest
        return phrase

    def _unbarred(self, token: Phrase) -> list[Phrase]:
        """A bar between entries may be read as a letter, and stuck to the entry on either side, or to both."""
        text = token.text
        for at in (at for at, character in enumerate(text) if character in BAR_LETTERS and not self.holds(text)):
            parts = [part for part in (token.part(0, at), token.part(at + 1, len(text))) if part.key]
            if parts and all(len(part.key) > 2 and self.holds(part.text) for part in parts):
                return parts
        return [token]

    def _segments(self, phrase: Phrase) -> list[tuple[Phrase, bool]]:
        """Its longest runs of words that the grid holds, and the single words between them."""
        tokens, parts = phrase.tokens(), []
        if len(phrase.line.spelling.text.split()) > 2:
            tokens = [part for token in tokens for part in self._unbarred(token)]
        strays = tuple(BAR_LETTERS + BULLET_LETTERS)
        while tokens:
            runs = [tokens[0].through(last) for last in tokens[:MAX_JOINED_TOKENS]]
            count = max(
                (
                    at + 1
                    for at, run in enumerate(runs)
                    if len(run.key) > 2 and self.holds(run.text) and not _ends_in_bar(run)
                ),
                default=0,
            )
            parts.append((runs[max(count - 1, 0)], count > 0))
            tokens = tokens[max(count, 1) :]
        return [(part, held) for part, held in parts if held or part.text not in strays]

    def _split(self, phrases: Sequence[Phrase]) -> list[Phrase]:
        """Split at spaces only where the list is written so, or where two columns nearly touch."""
        whole = [phrase for phrase in phrases if self.holds(phrase.text)]
        segments = {at: self._segments(phrase) for at, phrase in enumerate(phrases) if phrase not in whole}
        listlike = {at: parts for at, parts in segments.items() if _mostly_held(parts)}
        by_spaces = sum(len(parts) for parts in listlike.values() if len(parts) > 1) > 1.2 * len(whole)
        split = []
        for at, phrase in enumerate(phrases):
            parts = [part for part, _ in segments.get(at, [])]
            if (
                at in listlike
                and (by_spaces or len(parts) > 3 or len(parts) == 1 or all(map(self._is_telling, parts)))
                and not _is_instruction(segments[at])
            ):
                split += [part for part in parts if len(part.key) > 2]
            elif any(held for _, held in segments.get(at, [])):
                split += _split_columns(parts, whole)
            else:
                split.append(phrase)
        return split

    def _is_telling(self, phrase: Phrase) -> bool:
        return self.holds(phrase.text) and self._board.surprise(self._board.key(phrase.text)) >= TELLING

    def _without_bullets(self, phrases: list[Phrase]) -> list[Phrase]:
        """Tick boxes read as O. Where several entries show that, every entry loses its O."""

        def bare(phrase: Phrase) -> Phrase | None:
            is_bulleted = phrase.text[0] in BULLET_LETTERS and len(phrase.key) > 3 and phrase.span[0] == 0
            return phrase.part(1, len(phrase.text)) if is_bulleted else None

        def gains(phrase: Phrase) -> bool:
            rest = bare(phrase)
            return bool(
                rest and self.holds(rest.text) and not self.holds(phrase.text) and not self._likely(phrase.text)
            )

        gained = sum(map(gains, phrases))
        everywhere = gained > sum(self.holds(phrase.text) for phrase in phrases)

        def is_box(phrase: Phrase) -> bool:
            doubtful = phrase.line.spelling.confidences[phrase.start] < DOUBTFUL
            if phrase.text[0] in "O0" and (gains(phrase) or everywhere or (doubtful and gained >= MIN_BULLETED)):
                return True
            return gained >= MIN_BULLETED and gains(phrase)

        return [rest if (rest := bare(phrase)) and is_box(phrase) else phrase for phrase in phrases]

    def _likely(self, text: str) -> bool:
        key = self._board.key(text)
        return self._board.has_doubts and len(key) <= max(self._board.shape) and bool(find_likely(self._board, key, {}))

    def _judge(self, phrase: Phrase) -> Candidate:
        board, text = self._board, tidy(phrase.text)
        if phrase.case != "digits" and not any(letter.isdigit() for letter in board.printed):
            text = _without_digits(text, phrase.case)
        text = (
            text.replace("l", "I")
            if phrase.case == "upper" and sum(map(str.islower, text)) == text.count("l")
            else text
        )
        if len(text.split()) > 2 and all(len(token) == 1 for token in text.split()):
            text = text.replace(" ", "")  # letter-spaced
        for form in (text, re.sub(r"\s*\(.*", "", text)):
            if self.holds(form):
                return Candidate(phrase, form, board.surprise(board.key(form)))
        key = board.key(text)
        self._near_searches += 1
        if not 3 <= len(key) <= max(board.shape) + 1 or self._near_searches > MAX_NEAR_SEARCHES:
            return Candidate(phrase, text, None)
        if self._likely(text):
            return Candidate(phrase, text, board.surprise(key) / 2)
        mended = mend(phrase, text, board)
        if mended or (not phrase.line.clipped and phrase.confidence > DOUBTFUL and find_near(board, key)):
            return Candidate(phrase, mended or text, board.surprise(key) / 2)
        return Candidate(phrase, text, None)


def _runs(phrase: Phrase) -> list[Phrase]:
    tokens = phrase.tokens()
    return [first.through(last) for at, first in enumerate(tokens) for last in tokens[at : at + MAX_JOINED_TOKENS]]


def _ends_in_bar(run: Phrase) -> bool:
    words = run.text.split()
    return len(words) == 2 and (words[0] in tuple(BAR_LETTERS) or words[1] in tuple(BAR_LETTERS))


def _is_instruction(parts: list[tuple[Phrase, bool]]) -> bool:
    return len(parts) < 6 and any(is_furniture(part) for part, held in parts if not held)


def _mostly_held(parts: list[tuple[Phrase, bool]]) -> bool:
    return sum(len(part.key) for part, held in parts if held) >= 0.55 * sum(len(part.key) for part, _ in parts) > 0


def _split_columns(parts: list[Phrase], entries: list[Phrase]) -> list[Phrase]:
    split = parts[:1]
    for part in parts[1:]:
        positions, (left, _, right, _) = part.line.spelling.positions, part.line.flat
        wide = (positions[part.start] - positions[split[-1].stop - 1]) * (right - left) > WIDE_SPACE * part.size
        near = (entry for entry in entries if abs(entry.baseline - part.baseline) < COLUMN_REACH * part.size)
        aligned = sum(abs(entry.sides[0] - part.sides[0]) < COLUMN_SLACK * part.size for entry in near)
        between = part.line.spelling.text[split[-1].stop : part.start].strip()
        if wide or aligned >= 2 or between:
            split.append(part)
        else:
            split[-1] = split[-1].through(part)
    return split


def _without_digits(text: str, case: str) -> str:
    if sum(map(str.isdigit, text)) > len(text) / 3:
        return text
    return text.translate(str.maketrans("015", "OIS" if case == "upper" else "ols"))
