"""A run's exit code and closing summary, kept as the pages stream by."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from sopaletras.model import PageResult
from sopaletras.report.messages import text

DOUBTFUL_WORD = 0.95  # a found word with less confidence is worth a look


class Summary:
    def __init__(self, shared_words: bool) -> None:
        """`shared_words` are tried in every grid, and count as found if any holds them."""
        self._shared_words = shared_words
        self._statuses: Counter[str] = Counter()
        self._has_puzzle: dict[str, bool] = {}
        self._found: set[str] = set()
        self._missing: set[str] = set()
        self._to_check: dict[str, list[int]] = defaultdict(list)

    def add(self, result: PageResult) -> None:
        self._statuses[result.status] += 1
        self._has_puzzle[result.source] = self._has_puzzle.get(result.source, False) or bool(result.puzzles)
        words = [word for puzzle in result.puzzles for word in puzzle.words]
        if self._shared_words:
            self._found.update(word.word for word in words if word.found)
            self._missing.update(word.word for word in words if not word.found)
        shaky = any((word.confidence or 1) < DOUBTFUL_WORD for word in words)
        plain_page = result.message in (text("no_puzzle", "en"), text("no_puzzle", "es"))
        if not plain_page and (result.status != "solved" or result.message or shaky):
            self._to_check[result.source].append(result.page)

    @property
    def pages(self) -> int:
        return self._statuses.total()

    def exit_code(self, words_matter: bool = True) -> int:
        if self._statuses["error"]:
            return 2
        incomplete = self._missing - self._found if self._shared_words else self._statuses["partial"]
        return int(
            not all(self._has_puzzle.values()) or (words_matter and bool(incomplete or self._statuses["no_words"]))
        )

    def lines(self, lang: str) -> Iterator[str]:
        doubtful = sum(map(len, self._to_check.values()))
        counts = {"solved": self._statuses["solved"], "skipped": self._statuses["no_puzzle"], "doubtful": doubtful}
        yield text("summary", lang, pages=self.pages, **counts)
        for source, pages in self._to_check.items():
            yield text("check", lang, source=source, pages=", ".join(map(str, pages)))
