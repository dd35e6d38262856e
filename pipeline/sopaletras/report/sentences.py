"""A puzzle's answers, in words."""

from collections.abc import Iterator

from sopaletras.model import Place, Puzzle
from sopaletras.report.messages import text


def _where(place: Place, lang: str) -> dict[str, str | int]:
    return {"row": place.start[0], "column": place.start[1], "direction": text(place.direction, lang)}


def sentences(puzzle: Puzzle, lang: str, leftover: bool = False, hint: bool = False) -> Iterator[str]:
    for word in puzzle.words:
        if word.place:
            yield text("hint" if hint else "found", lang, word=word.word, **_where(word.place, lang))
        elif word.suggestion and not hint:
            guess = text("suggestion", lang, text=word.suggestion.text, **_where(word.suggestion, lang))
            yield f"{text('not_found', lang, word=word.word)} {guess}"
        else:
            yield text("not_found", lang, word=word.word)
    if leftover:
        yield text("leftover", lang, letters=puzzle.leftover)
