"""The words that a puzzle page prints round its list, in Spanish and English."""

import re

from sopaletras.letters import fold
from sopaletras.wordlist.phrases import Phrase

MAX_ENTRY_WORDS = 4
HEADINGS = frozenset(
    [
        "WORD",
        "WORDS",
        "WORDSEARCH",
        "WORDLIST",
        "WORDBANK",
        "WORDFIND",
        "SEARCH",
        "FIND",
        "HIDDEN",
        "PUZZLE",
        "PUZZLES",
        "CLUES",
        "CLUE",
        "ANSWER",
        "ANSWERS",
        "SOLUTION",
        "INSTRUCTIONS",
        "DIRECTIONS",
        "VOCABULARY",
        "COPYRIGHT",
        "WORKSHEET",
        "WORKSHEETS",
        "PRINTABLE",
        "BONUS",
        "PALABRA",
        "PALABRAS",
        "SOPA",
        "SOPAS",
        "LETRAS",
        "BUSCA",
        "BUSCAR",
        "BUSQUE",
        "ENCUENTRA",
        "ENCONTRAR",
        "ENCUENTRE",
        "LOCALIZA",
        "PISTAS",
        "SOLUCION",
        "SOLUCIONES",
        "INSTRUCCIONES",
        "VOCABULARIO",
        "PUPILETRAS",
    ]
)
LABELS = frozenset(
    [
        "NAME",
        "DATE",
        "CLASS",
        "SCORE",
        "PAGE",
        "LIST",
        "LEVEL",
        "THEME",
        "NOMBRE",
        "FECHA",
        "CURSO",
        "GRADO",
        "PAGINA",
        "PAG",
        "LISTA",
        "NIVEL",
        "TEMA",
    ]
)
ADDRESS = re.compile(r"www\b|https?:|@|©|®|\w\.(com|org|net|edu|es|co|info)\b", re.IGNORECASE)


def is_label(phrase: Phrase) -> bool:
    """Never an entry, even where the grid happens to spell it: "Name:", a web address."""
    if ADDRESS.search(phrase.line.spelling.text) and len(phrase.line.spelling.text.split()) < 8:
        return True
    return phrase.after.startswith(":") or (phrase.key in LABELS and phrase.after.startswith(("_", "..")))


def is_furniture(phrase: Phrase) -> bool:
    """Not an entry unless the grid holds it: a heading, an instruction or a sentence."""
    words = [fold(word) for word in phrase.text.split()]
    is_heading = any(word in HEADINGS for word in words) or words[0] in LABELS
    return is_heading or len(words) > MAX_ENTRY_WORDS or phrase.after.startswith(("?", "!")) or is_label(phrase)
