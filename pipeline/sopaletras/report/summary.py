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
        contents = (result.puzzles, result.solutions, result.back, result.list_of)
        had_puzzle = self._has_puzzle.get(result.source, False)
        self._has_puzzle[result.source] = is_stray or had_puzzle or any(contents)
        words = [word for puzzle in result.puzzles for word in puzzle.words]
        if self._shared_words:
            self._found.update(word.word for word in words if word.found)
            self._missing.update(word.word for word in words if not word.found)
        every = result.by_sheet()
        sheets = (own for own in every if own.status != "no_puzzle" or own.warnings)
        lang = self._lang
        reasons = {place_name(sheet, lang): _reasons(sheet, lang) for sheet in sheets}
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
        nowhere = self._missing - self._found
        incomplete = nowhere if self._shared_words else self._statuses["partial"]
        lacks_words = words_matter and bool(incomplete or self._statuses["no_words"])
        return int(lacks_words or not all(self._has_puzzle.values()))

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
    sought = [] if result.status == "solved" else words
    missing = [word.word for word in sought if not word.found]
    unsure = [word.word for word in words if (word.confidence or 1) < DOUBTFUL_WORD]
    groups = {"missing_words": missing, "unsure_words": unsure}
    named = {
        key: ", ".join(own[:MAX_NAMED]) + ", ..." * (len(own) > MAX_NAMED)
        for key, own in groups.items()
        if own
    }
    of_words = (text(key, lang, words=own) for key, own in named.items())
    return [*of_words, *filter(None, [result.message])]
