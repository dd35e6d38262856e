"""A puzzle's answers, in words."""

from collections.abc import Iterator

from sopaletras.values import Place, Puzzle, Word, text


def _where(place: Place, lang: str) -> dict[str, str | int]:
    path = " ".join(f"({row},{column})" for row, column in place.path[1:])
    return {
        "row": place.start[0],
        "column": place.start[1],
        "direction": text(place.direction, lang),
        "path": path,
    }


def sentences(
    puzzle: Puzzle, lang: str, *, leftover: bool = False, hint: bool = False
) -> Iterator[str]:
    """The words that a pen has marked are only counted."""
    for word in puzzle.words:
        if not word.marked:
            sentence_of = _of_clue if word.clue else _of_word
            yield sentence_of(word, lang, hint=hint)
    if puzzle.strays is not None and puzzle.words:
        left = sum(not word.marked for word in puzzle.words)
        yield text("remaining", lang, left=left, total=len(puzzle.words))
    if leftover:
        yield text("leftover", lang, letters=puzzle.leftover)


def _of_word(word: Word, lang: str, *, hint: bool) -> str:
    if word.place:
        key = "hint" if hint else "found_bent" if word.bent else "found"
        return text(key, lang, word=word.word, **_where(word.place, lang))
    missing = text("not_found", lang, word=word.word)
    return (
        f"{missing} {_guess(word, lang)}" if word.suggestion and not hint else missing
    )


def _of_clue(word: Word, lang: str, *, hint: bool) -> str:
    """A hint does not give the answer away."""
    clue = word.clue or ""
    if word.place and hint:
        return text("clue_hint", lang, clue=clue, **_where(word.place, lang))
    if word.place:
        return text("clue", lang, clue=clue, answer=_of_word(word, lang, hint=hint))
    unsure = word.suggestion and not hint
    answer = _guess(word, lang) if unsure else text("no_answer", lang)
    return text("clue", lang, clue=clue, answer=answer)


def _guess(word: Word, lang: str) -> str:
    assert word.suggestion
    key = "suggestion_bent" if word.suggestion.bent else "suggestion"
    return text(key, lang, text=word.suggestion.text, **_where(word.suggestion, lang))
