"""The words that the grid completes a clipped entry to, where a fold may hide its first
or last letters.
"""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from sopaletras.entries.spans import Span, hidden_ends
from sopaletras.inputs.vocabulary import is_word
from sopaletras.solver.evidence import Evidence
from sopaletras.values.letters import fold

MAX_HIDDEN = 4  # letters, at one end
MIN_SEEN = 3  # letters: fewer begin some word anywhere


def completions(text: str, spans: Sequence[Span], evidence: Evidence) -> Iterator[str]:
    """The longer texts that the grid holds, and whose mended word is one of the
    vocabulary.
    """
    hides_start, hides_end = hidden_ends(spans)
    if len(fold(text)) < MIN_SEEN or not (hides_start or hides_end):
        return
    letters = ascii_uppercase.lower() if text[1:].islower() else ascii_uppercase
    for affected in [0] * hides_start + [-1] * hides_end:
        texts = [text]
        for _ in range(MAX_HIDDEN):
            longer = (
                own + letter if affected else letter + own
                for own in texts
                for letter in letters
            )
            texts = [
                own for own in longer if evidence.strings.holds(evidence.board.key(own))
            ]
            yield from (own for own in texts if is_word(fold(own.split()[affected])))
