"""A page as a whole decides whether its list is of disguised words, of clues or of a theme, and gets its answers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from sopaletras.entries.hints import has_word_of, instructions, lexicon, numbered_blanks
from sopaletras.entries.printed import WordList
from sopaletras.entries.riddles import disguises
from sopaletras.entries.riddles.assignment import Options, assign
from sopaletras.entries.riddles.candidates import Candidates
from sopaletras.entries.riddles.clues import answer_clues, answer_theme
from sopaletras.entries.riddles.layout import (
    Piece,
    clue_pieces,
    in_list_order,
    is_heading,
    is_legible,
    piece_of,
    siblings,
)
from sopaletras.entries.riddles.results import SURE_ANSWER
from sopaletras.entries.titles import title_of
from sopaletras.inputs.vocabulary import is_word
from sopaletras.model import Entry, Grid, Notice, TextLine
from sopaletras.model.letters import fold
from sopaletras.model.options import Meanings
from sopaletras.solver.board import Rules

MIN_PIECES = 3  # that a page must answer in one way to be of that kind
MIN_ANSWERED = 0.5  # the share of its pieces that it must answer so
PLAIN_SHARE = 0.7  # of a list's entries: one of which the grid holds so many is a plain list
CLEAR_ODDS = 4.0  # their log, of an answer that speaks for a kind
MAX_PIECE = 45  # characters of a disguised word
MAX_PIECES = 150
MAX_CHANCE_WORDS = 5
MAX_EXAMPLES = 2
MAX_FRAGMENT = 3  # letters: so few prove nothing by being in the grid

Weigher = Callable[[Piece, Candidates], Options]


def _is_plain(words: WordList) -> bool:
    return words.held >= max(PLAIN_SHARE * len(words.entries), 1)


def _is_clear(options: Options) -> bool:
    return max(options.values(), default=0) > CLEAR_ODDS


def answer_page(
    grid: Grid, plain: WordList, lines: Sequence[TextLine], meanings: Meanings | None, is_same_page: bool = True
) -> WordList:
    """The `plain` list, unless the page gives something else in the place of its words."""
    candidates, stated = Candidates(grid), next((number for _, number in instructions(lines)), None)
    asked = stated or (numbered_blanks(lines) if plain.held <= MAX_EXAMPLES else None)
    words = replace(plain, asked=asked)
    # A few scrambles or fragments may pass for words that bend.
    is_unusual = plain.rules.neighbours != "straight" or bool(plain.rules.wild)
    if not candidates.is_searchable or (is_unusual and _is_plain(plain) and plain.held > MAX_CHANCE_WORDS):
        return words
    straight = replace(words, rules=Rules(), held=0) if is_unusual else words
    if answered := _gapped(straight, lines, candidates) or _reworded(straight, lines, candidates):
        return answered
    asks_for_others = has_word_of("opposites", lines) or has_word_of("plurals", lines)
    if not _is_plain(plain) or plain.held <= max(MAX_EXAMPLES, (asked or 0) / 2):
        if meanings and (answered := _by_meaning(grid, straight, lines, candidates, meanings, is_same_page)):
            return answered
        if 2 * plain.held < len(plain.entries) and asks_for_others:
            return replace(words, notices=(*words.notices, Notice("clues_unanswered")))
    return words


def _as_list(
    words: WordList, pieces: Sequence[Piece], entries: Sequence[Entry], kept: Sequence[Entry] = ()
) -> WordList:
    """`kept` are entries that are printed plainly beside the others."""
    lines = tuple(line for piece in pieces for line in piece.lines)
    notices = tuple(notice for notice in words.notices if notice.key == "list_cut_off")
    held = len(kept) + sum(entry.sureness >= SURE_ANSWER for entry in entries)
    return WordList((*kept, *entries), words.rules, notices, lines + words.lines * bool(kept), held, words.asked)


def _gapped(words: WordList, lines: Sequence[TextLine], candidates: Candidates) -> WordList | None:
    gapped = [
        line for line in lines if not is_heading(line) and disguises.has_gaps(disguises.with_dots(piece_of(line)).text)
    ]
    parts = [piece for line in gapped[:MAX_PIECES] for piece in _split(line, candidates)]
    pieces = [piece for piece in parts if disguises.has_gaps(piece.text) and len(piece.text) <= MAX_PIECE]
    # A plain list may have a bullet, or a line to write on, that reads as a blank.
    listed = {fold(entry.text) for entry in words.entries}
    telling = [piece for piece in pieces if not (is_word(key := fold(piece.text)) and key in listed and len(key) > 3)]
    if len(telling) < MIN_PIECES - (words.held < len(telling)) or 3 * len(telling) < len(pieces):
        return None
    options = {piece: disguises.gap_options(piece, candidates) for piece in pieces}
    is_new = {piece: _fills_a_gap(piece, own, listed, candidates) for piece, own in options.items()}
    if sum(is_new.values()) < max(MIN_ANSWERED * len(pieces), 2):
        return None
    members = list(dict.fromkeys(piece.lines[0] for piece in pieces if is_new[piece]))
    beside = siblings(members, lines)
    pieces = [piece for piece in parts if piece.lines[0] in (*members, *beside) or _is_clear(options.get(piece, {}))]
    pieces += [piece for line in beside if line not in gapped for piece in _split(line, candidates)]
    pieces = in_list_order(pieces)
    all_have_gaps = sum(piece in options for piece in pieces) >= PLAIN_SHARE * len(pieces)
    entries = assign(
        pieces, [options.get(own) or disguises.gap_options(own, candidates, all_have_gaps) for own in pieces]
    )
    entries = [
        replace(own, clue=None) if own.text and fold(own.text) == fold(own.clue or "") else own for own in entries
    ]
    answers = " ".join(fold(entry.text) + " " + fold(entry.clue or "") for entry in entries)
    kept = [own for own in words.entries if fold(own.text) not in answers and _is_hidden(own.text, candidates)]
    return _as_list(words, pieces, entries, kept)


def _fills_a_gap(piece: Piece, options: Options, listed: set[str], candidates: Candidates) -> bool:
    """A name after a line to tick, with the filler beside it in the grid, fits too. Only a known word beats it."""
    if not _is_clear(options):
        return False
    answer = max(options, key=options.__getitem__)
    is_known = candidates.board.key(answer) in candidates.words and " " not in answer
    is_whole = len(fold(piece.text)) > MAX_FRAGMENT and candidates.board.spells(candidates.board.key(piece.text))
    return fold(answer) not in listed and (is_known or not is_whole)


def _is_hidden(text: str, candidates: Candidates) -> bool:
    key = candidates.board.key(text)
    return candidates.board.spells(key) and candidates.weigh(key)[1] > 0


def _split(line: TextLine, candidates: Candidates) -> list[Piece]:
    """A line's words, which may have spaces among their blanks: it is cut where its parts are answered best."""
    first = len(line.text) - len(piece_of(line).text)
    chunks = [(first + own.start(), first + own.end()) for own in re.finditer(r"[^\s,;|/]+", line.text[first:])]
    whole = disguises.with_dots(piece_of(line))
    if len(chunks) < 2 or len(chunks) > MAX_PIECE or _is_clear(disguises.gap_options(whole, candidates)):
        return [whole]
    best: list[tuple[float, list[Piece]]] = [(0, [])]
    for stop in range(1, len(chunks) + 1):
        starts = [
            at
            for at in range(max(stop - 14, 0), stop)
            if at == 0 or line.text[chunks[at][0]].isalnum() or "," in line.text
        ]
        tried = [(at, disguises.with_dots(piece_of(line, chunks[at][0], chunks[stop - 1][1]))) for at in starts or [0]]
        gains = [max([0, *disguises.gap_options(piece, candidates).values()]) - CLEAR_ODDS for _, piece in tried]
        options = ((best[at][0] + gain, [*best[at][1], piece]) for (at, piece), gain in zip(tried, gains, strict=True))
        best.append(max(options, key=lambda option: option[0]))
    return best[-1][1] if best[-1][0] > 0 else [whole]


def _reworded(words: WordList, lines: Sequence[TextLine], candidates: Candidates) -> WordList | None:
    """Scrambles, words printed backwards, and singulars."""
    weigh: Weigher = disguises.scramble_options
    if _are_backwards([fold(entry.text) for entry in words.entries]):
        weigh = disguises.backward_options
    elif has_word_of("plurals", [line for line in lines if line not in words.lines]):
        weigh = disguises.plural_options
    elif _is_plain(words) and words.held >= MIN_PIECES:
        return None
    short = [line for line in lines if is_legible(line) and not is_heading(line)]
    pieces = [piece for line in short for piece in _single_words(line)][:MAX_PIECES]
    if weigh is disguises.scramble_options:
        pieces = [piece for piece in pieces if not candidates.board.spells(candidates.board.key(piece.text))]
        # A quick test first, since weighing loads the vocabularies.
        unscrambled = (candidates.anagrams(candidates.board.key(piece.text)) for piece in pieces)
        if sum(any(is_word(key) for key in own if len(key) > 3) for own in unscrambled) < 2:
            return None
    options = {piece: weigh(piece, candidates) for piece in pieces}
    members = list(dict.fromkeys(piece.lines[0] for piece in pieces if _is_clear(options[piece])))
    answered = sum(map(_is_clear, options.values()))
    if answered < max(MIN_PIECES, MIN_ANSWERED * len(words.entries)):
        return None
    own = {id(line) for line in (*members, *siblings(members, lines))}
    pieces = in_list_order([piece for line in lines if id(line) in own for piece in _single_words(line)])
    return _as_list(words, pieces, assign(pieces, [weigh(piece, candidates) for piece in pieces]))


def _are_backwards(keys: Sequence[str]) -> bool:
    return sum(map(disguises.is_backwards, keys)) >= max(MIN_PIECES, MIN_ANSWERED * len(keys))


def _single_words(line: TextLine) -> list[Piece]:
    """The words of a line, or the whole of it where its letters stand apart."""
    whole = piece_of(line)
    first, found = len(line.text) - len(whole.text), list(re.finditer(r"[^\W_]+", whole.text))
    if len(found) > 2 and 2 * sum(len(word[0]) == 1 for word in found) > len(found):
        return [whole]
    return [piece_of(line, first + word.start(), first + word.end()) for word in found if len(word[0]) > 2]


def _by_meaning(
    grid: Grid,
    words: WordList,
    lines: Sequence[TextLine],
    candidates: Candidates,
    meanings: Meanings,
    is_same_page: bool,
) -> WordList | None:
    pieces, theme = clue_pieces(lines), _theme(lines)
    is_theme = bool(theme and words.asked and words.asked > len(pieces) + 1)
    if pieces and not is_theme:
        entries = answer_clues(pieces[:MAX_PIECES], candidates, meanings, has_word_of("alphabetical", lines))
        is_borne_out = sum(entry.sureness for entry in entries) > max(MIN_ANSWERED / 2 * len(pieces), words.held)
        if is_borne_out and (is_same_page or sum(entry.sureness for entry in entries) > MIN_ANSWERED * len(pieces)):
            return _as_list(words, pieces, entries)
    theme = theme or (title_of(grid, lines, words.lines) if not pieces else None)
    if not is_same_page or not theme or (words.held and not words.asked):
        return None
    examples = [entry for entry in words.entries if _is_hidden(entry.text, candidates)]
    count = words.asked and words.asked - len(examples)
    entries = answer_theme(theme, count, [own.text for own in examples], candidates, meanings) if count != 0 else []
    # With no count the page may only have a title, and its list may be overleaf.
    answered = _as_list(words, (), entries, examples)
    return replace(answered, held=answered.held * bool(words.asked)) if entries else None


def _theme(lines: Sequence[TextLine]) -> str | None:
    """What an instruction asks for, such as "eight fruits", without its words about the puzzle."""
    counted = [line for line, _ in instructions(lines)]
    asking = [line for line in lines if has_word_of("asking", [line]) and len(line.text.split()) > 1]
    idle = {word for group in ("puzzle", "asking", "numbers_en", "numbers_es", "chores") for word in lexicon()[group]}
    for line in counted or asking:
        words = re.findall(r"[^\W\d_]+", line.text)
        start = next((at for at, word in enumerate(words) if fold(word) in lexicon()["asking"]), 0)
        named = list[str]()
        for word in words[start + 1 :]:
            is_small = fold(word) in lexicon()["small"] + lexicon()["joiner"]
            if fold(word) in idle and named:
                break
            if fold(word) not in idle and (named or not is_small):
                named.append(word)
        while named and fold(named[-1]) in lexicon()["small"] + lexicon()["joiner"]:
            named.pop()
        if named:
            return " ".join(named)
    return None


def answer_typed(grid: Grid, words: WordList, meanings: Meanings | None) -> WordList:
    """The same for typed words. One that the grid holds as it stands is found so, unless all are backwards."""
    if len(words.entries) > MAX_PIECES or words.rules.neighbours != "straight" or words.rules.wild:
        return words
    candidates, texts = Candidates(grid), [entry.text for entry in words.entries]
    if not candidates.is_searchable:
        return words
    absent = [text for text in texts if not candidates.board.spells(candidates.board.key(text)) or _has_sure_gap(text)]
    gapped = [text for text in absent if disguises.has_gaps(text) or (text.endswith("?") and " " not in text)]
    are_scrambled = any(candidates.anagrams(candidates.board.key(text)) for text in absent)
    kinds: list[tuple[list[str], Weigher, float]] = [
        (gapped, disguises.gap_options, 1),
        (texts * _are_backwards(list(map(fold, texts))), disguises.backward_options, MIN_PIECES),
        (
            absent * (2 * len(absent) > len(texts) and are_scrambled),
            disguises.scramble_options,
            max(2, MIN_ANSWERED * len(texts)),
        ),
    ]
    answers = dict[str, Entry]()
    for own, weigh, least in kinds:
        pieces = [Piece(text) for text in dict.fromkeys(own) if text not in answers]
        options = [weigh(piece, candidates) for piece in pieces]
        if sum(map(bool, options) if least == 1 else map(_is_clear, options)) >= least:
            answers |= {entry.clue or "": entry for entry in assign(pieces, options)}
    clues = [Piece(text) for text in dict.fromkeys(absent) if text not in answers]
    if meanings and 2 * len(clues) > len(texts):
        answers |= {entry.clue or "": entry for entry in answer_clues(clues, candidates, meanings, False)}
    return replace(words, entries=tuple(replace(answers.get(own.text, own), note=own.note) for own in words.entries))


def _has_sure_gap(text: str) -> bool:
    """An underscore at a word's end is a blank, though the grid holds the rest. Between words it may be a space."""
    return bool(re.search(r"^\s*_+\s*[^\W_]+$|^[^\W_]{1,3}(\s*[_•●*]){2,}\s*$|^[^\W_]+_+$", text))
