"""From a pile's pages to their results."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sopaletras.batch.book.pages import OpenPage, OpenSheet
from sopaletras.classroom.pile.blanks import printed_name
from sopaletras.classroom.pile.copies import Blank, Copy, versions_of
from sopaletras.classroom.pile.ink import unshared_ink
from sopaletras.classroom.pile.letters import agreed_letters, with_letters
from sopaletras.classroom.pile.lists import printed_lists
from sopaletras.report.places import place_name
from sopaletras.solver.board import Board, Rules
from sopaletras.solver.entries.captions import key_heading, legible_lines
from sopaletras.solver.entries.printed import WordList
from sopaletras.solver.exact import find_exact
from sopaletras.stages.solving import title_of
from sopaletras.values import Entry, Notice, PageResult, Puzzle, SopaError, say
from sopaletras.values.letters import fold

KEY_SHARE = 0.9  # of its words, that a key has marked
FAINT_KEY_SHARE = 0.3  # the same, where few sheets have its heading
# Unshared ink, under which two scans are of one sheet, and under which they may be.
SAME_INK, LIKE_INK = 0.05, 0.25
SHARP_PRINT = 0.6  # the least contrast that print has, when it is in focus
MAX_MISREAD_MARKS = 2  # words whose verdicts may differ between two scans of one sheet


class Pile:
    """Every sheet is read before any is graded, since they help each other."""

    def __init__(self, pages: Sequence[OpenPage], blank: Blank, lang: str) -> None:
        self._lang, self._names, blanks = lang, blank.names, blank.pages
        sheets = [sheet for page in pages for sheet in page.sheets]
        versions = versions_of(
            sheets, [sheet for page in blanks for sheet in page.sheets]
        )
        pupils = [
            [copy for copy in version if not copy.is_blank] for version in versions
        ]
        handed_in = zip(versions, pupils, strict=True)
        is_blank_used = any(version[0].is_blank and own for version, own in handed_in)
        if blanks and any(pupils) and not is_blank_used:
            raise SopaError("blank_matches_nothing", path=blanks[0].sheets[0].source)
        for version in versions:
            _share(version)
            _give_answers(version, blank.answers)
            _discount_printed_marks(version)
        self._results = {sheet: sheet.result() for sheet in sheets}
        self._missing = [
            name for version in versions if (name := self._give_name(version))
        ]
        self._last = pages[-1] if pages else None
        for copies in pupils:
            self._set_keys_aside(copies)
            self._set_second_scans_aside(copies)
            self._warn_of_lone_short_lists(copies)
        for sheet in sheets:
            self._warn_if_blurred(sheet)
        self._warn_if_unmarked([copy for copies in pupils for copy in copies])

    def result(self, page: OpenPage) -> PageResult:
        result = page.result([self._results[sheet] for sheet in page.sheets])
        if page is not self._last:
            return result
        return replace(result, missing=tuple(self._missing))

    def _give_name(self, version: Sequence[Copy]) -> str | None:
        """A grid that was made for one pupil is their barcode.

        Gives the name if no sheet of the pile has that grid.
        """
        blanks = [copy for copy in version if copy.is_blank]
        name = printed_name(blanks[0].sheet.reading.lines) if len(blanks) == 1 else None
        name = name and self._names.get(name, name)
        for copy in version[len(blanks) :] if name else ():
            self._put(copy, replace(self._puzzle(copy), name=name))
        return name if len(version) == len(blanks) else None

    def _puzzle(self, copy: Copy) -> Puzzle:
        return self._results[copy.sheet].puzzles[copy.number]

    def _graded(self, copies: Sequence[Copy]) -> list[Copy]:
        listed = (copy for copy in copies if self._puzzle(copy).words)
        return [copy for copy in listed if not self._puzzle(copy).set_aside]

    def _put(self, copy: Copy, puzzle: Puzzle) -> None:
        result = self._results[copy.sheet]
        puzzles = list(result.puzzles)
        puzzles[copy.number] = puzzle
        self._results[copy.sheet] = replace(result, puzzles=tuple(puzzles))

    def _warn(self, sheet: OpenSheet, notice: Notice) -> None:
        result = self._results[sheet]
        if notice.code not in result.warnings:
            message = " ".join(filter(None, [result.message, say(notice, self._lang)]))
            self._results[sheet] = replace(
                result, message=message, warnings=(*result.warnings, notice.code)
            )

    def _set_keys_aside(self, copies: Sequence[Copy]) -> None:
        """A key says that it is one.

        A heading that most of the sheets have is the worksheet's own.
        """
        headed = [copy for copy in copies if _has_key_heading(copy)]
        shares = {copy: _marked_share(self._puzzle(copy)) for copy in headed}
        if 2 * len(headed) <= len(copies):
            keys = [
                copy
                for copy in headed
                if shares[copy] >= FAINT_KEY_SHARE or copy.has_holes
            ]
        else:
            keys = headed if min(shares.values()) >= KEY_SHARE else []
        for copy in keys:
            self._put(copy, replace(self._puzzle(copy), set_aside="answer_key"))

    def _set_second_scans_aside(self, copies: Sequence[Copy]) -> None:
        """Two copies in one picture are two sheets."""
        kept = list[tuple[Copy, set[str]]]()
        for copy in self._graded(copies):
            marked = _marked(self._puzzle(copy))
            alike = (
                other
                for other, theirs in kept
                if len(marked ^ theirs) <= MAX_MISREAD_MARKS
            )
            others = (other for other in alike if _page_of(other) != _page_of(copy))
            unshared = {other: unshared_ink(other, copy) for other in others}
            nearest = min(unshared, key=unshared.__getitem__, default=None)
            if nearest and unshared[nearest] < SAME_INK:
                duplicate = replace(
                    self._puzzle(copy),
                    set_aside="duplicate",
                    copy_of=self._name(nearest),
                )
                self._put(copy, duplicate)
                continue
            if nearest and unshared[nearest] < LIKE_INK:
                notice = Notice("may_be_duplicate", {"original": self._name(nearest)})
                self._warn(copy.sheet, notice)
            kept.append((copy, marked))

    def _name(self, copy: Copy) -> str:
        return place_name(
            replace(self._results[copy.sheet], sheet=copy.sheet.number), self._lang
        )

    def _warn_of_lone_short_lists(self, copies: Sequence[Copy]) -> None:
        """A sticker on the end of a list looks like a shorter list."""
        lists = defaultdict[frozenset[str], list[Copy]](list)
        for copy in self._graded(copies):
            lists[
                frozenset(fold(word.word) for word in self._puzzle(copy).words)
            ].append(copy)
        for keys, (copy, *others) in lists.items():
            if not others and any(keys < longer for longer in lists):
                self._warn(copy.sheet, Notice("list_shorter"))

    def _warn_if_blurred(self, sheet: OpenSheet) -> None:
        """A sheet with soft ink and nothing to grade is one to take again."""
        reading, result = sheet.reading, self._results[sheet]
        is_soft = reading.is_inked and (reading.contrast or 0) < SHARP_PRINT
        has_cause = reading.notice is not None
        if is_soft and not (has_cause or any(own.words for own in result.puzzles)):
            self._warn(sheet, Notice("too_blurred"))

    def _warn_if_unmarked(self, copies: Sequence[Copy]) -> None:
        """The scan may have lost the marks: if it is grey, or if it shows none."""
        pupils = self._graded(copies)
        unmarked = [copy for copy in pupils if not _has_marks(self._puzzle(copy))]
        is_class = len({copy.sheet for copy in pupils}) > 1
        shows_none = is_class and len(unmarked) == len(pupils)
        for copy in unmarked:
            if copy.as_read.is_grey or shows_none:
                self._warn(copy.sheet, Notice("no_marks"))


def _share(version: Sequence[Copy]) -> None:
    """Give each copy the letters and the entries that the copies agree on."""
    for printed in printed_lists(version) if len(version) > 1 else ():
        letters, whole = agreed_letters(printed.copies, version)
        for copy, words in zip(
            printed.copies, printed.word_lists(letters), strict=True
        ):
            agreed = with_letters(copy, letters, whole)
            copy.sheet.puzzles[copy.number] = (agreed, words)


def _give_answers(version: Sequence[Copy], answers: Sequence[Sequence[str]]) -> None:
    """A sheet of clues is graded on the key's list that its grid holds."""
    if not answers:
        return
    board = Board(version[0].grid)
    held = [own for own in answers if all(find_exact(board, list(map(board.key, own))))]
    if not held:
        return
    longest = max(reversed(held), key=len)
    listed = WordList(tuple(map(Entry, longest)), Rules())
    for copy in version:
        grid, _ = copy.sheet.puzzles[copy.number]
        copy.sheet.puzzles[copy.number] = (grid, listed)


def _discount_printed_marks(version: Sequence[Copy]) -> None:
    """What the blank shows too is no pupil's mark, unless the blank is the key."""
    blank, *copies = version
    printed = blank.sheet.puzzles[blank.number][0].pen
    if not (blank.is_blank and copies) or printed is None:
        return
    if _marked_share(blank.sheet.result().puzzles[blank.number]) >= FAINT_KEY_SHARE:
        return
    for copy in copies:
        grid, words = copy.sheet.puzzles[copy.number]
        if grid.pen is not None and grid.pen.shape == printed.shape:
            own = replace(grid, pen=grid.pen * (1 - printed))
            copy.sheet.puzzles[copy.number] = (own, words)


def _has_key_heading(copy: Copy) -> bool:
    """On a sheet of several grids, only its own title can say so."""
    others = [
        grid for at, (grid, _) in enumerate(copy.sheet.puzzles) if at != copy.number
    ]
    reading = copy.sheet.reading
    if others:
        return key_heading([title_of(copy.grid, others, reading) or ""])
    return key_heading(
        own.text for own in legible_lines(reading.lines, copy.words.lines)
    )


def _page_of(copy: Copy) -> tuple[str, int]:
    return copy.sheet.source, copy.sheet.reading.number


def _marked(puzzle: Puzzle) -> set[str]:
    return {fold(word.word) for word in puzzle.words if word.marked}


def _has_marks(puzzle: Puzzle) -> bool:
    return bool(_marked(puzzle) or puzzle.strays)


def _marked_share(puzzle: Puzzle) -> float:
    return len(_marked(puzzle)) / max(sum(word.found for word in puzzle.words), 1)
