"""A puzzle's answers, in words."""

from collections.abc import Iterator

from sopaletras.model import Place, Puzzle, text


def _where(place: Place, lang: str) -> dict[str, str | int]:
    path = " ".join(f"({row},{column})" for row, column in place.path[1:])
    return {"row": place.start[0], "column": place.start[1], "direction": text(place.direction, lang), "path": path}


def sentences(puzzle: Puzzle, lang: str, leftover: bool = False, hint: bool = False) -> Iterator[str]:
    for word in puzzle.words:
        if word.place:
            yield text(
                "hint" if hint else "found_bent" if word.bent else "found",
                lang,
                word=word.word,
                **_where(word.place, lang),
            )
        elif word.suggestion and not hint:
            guess = text(
                "suggestion_bent" if word.suggestion.bent else "suggestion",
                lang,
                text=word.suggestion.text,
                **_where(word.suggestion, lang),
            )
            yield f"{text('not_found', lang, word=word.word)} {guess}"
        else:
            yield text("not_found", lang, word=word.word)
    if leftover:
        yield text("leftover", lang, letters=puzzle.leftover)
