"""A run's exit code and closing summary, kept as the pages stream by."""

from collections import Counter
from collections.abc import Iterator

from sopaletras.report.places import place_name
from sopaletras.values import PageResult, text

DOUBTFUL_WORD = 0.95  # a found word with less confidence is worth a look
MAX_NAMED = 8  # words, in one reason


class Summary:
    def __init__(self, lang: str, *, shared_words: bool) -> None:
        """`shared_words` count as found if any grid holds them."""
        self._shared_words, self._lang = shared_words, lang
        self._counts: Counter[str] = Counter()
        self._statuses: Counter[str] = Counter()
        self._has_puzzle: dict[str, bool] = {}
        self._found: set[str] = set()
        self._missing: set[str] = set()
        self._to_check: list[tuple[str, str]] = []  # each sheet's name, and the reason

    def add(self, result: PageResult) -> None:
        self._statuses[result.status] += 1
        # Notes in a folder of scans.
        is_stray = result.status == "no_puzzle" and result.unit is None
        self._has_puzzle[result.source] = (
            is_stray
            or self._has_puzzle.get(result.source, False)
            or bool(result.puzzles or result.solutions or result.back or result.list_of)
        )
        words = [word for puzzle in result.puzzles for word in puzzle.words]
        if self._shared_words:
            self._found.update(word.word for word in words if word.found)
            self._missing.update(word.word for word in words if not word.found)
        sheets = (
            sheet
            for sheet in result.by_sheet()
            if sheet.status != "no_puzzle" or sheet.warnings
        )
        reasons = {
            place_name(sheet, self._lang): _reasons(sheet, self._lang)
            for sheet in sheets
        }
        self._to_check += [
            (name, " ".join(own)) for name, own in reasons.items() if own
        ]
        if not reasons:
            self._counts["skipped"] += 1
        elif any(reasons.values()):
            self._counts["doubtful"] += 1
        else:
            self._counts["solved"] += 1

    @property
    def pages(self) -> int:
        return self._statuses.total()

    def exit_code(self, *, words_matter: bool = True) -> int:
        if self._statuses["error"]:
            return 2
        incomplete = (
            self._missing - self._found
            if self._shared_words
            else self._statuses["partial"]
        )
        return int(
            not all(self._has_puzzle.values())
            or (words_matter and bool(incomplete or self._statuses["no_words"]))
        )

    def lines(self) -> Iterator[str]:
        """Each page counts once: as solved, as no puzzle, or as one to check."""
        counts = {
            name: self._counts[name] for name in ("solved", "skipped", "doubtful")
        }
        yield text("summary", self._lang, pages=self.pages, **counts)
        for name, reason in self._to_check:
            yield text("check", self._lang, page=name, reason=reason)


def _reasons(result: PageResult, lang: str) -> list[str]:
    words = [word for puzzle in result.puzzles for word in puzzle.words]
    groups = {
        "missing_words": [
            word.word for word in words if not word.found and result.status != "solved"
        ],
        "unsure_words": [
            word.word for word in words if (word.confidence or 1) < DOUBTFUL_WORD
        ],
    }
    named = {
        key: ", ".join(own[:MAX_NAMED]) + ", ..." * (len(own) > MAX_NAMED)
        for key, own in groups.items()
        if own
    }
    return [
        *(text(key, lang, words=own) for key, own in named.items()),
        *filter(None, [result.message]),
    ]
