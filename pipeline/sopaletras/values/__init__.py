"""The frozen values that the stages hand on.

Nothing here imports a stage.

Coordinates, said once: - A point is (x, y) from the top left. Points in `Page.grey`, a
`Lattice` or a `Strip` are in pixels of `Page.grey`. Points in a `LetterGrid`, a `TextLine` or
a result are in the page's own unit, pixels or PDF points. - A cell is (row, column). It
counts from 0 in arrays, and from 1 in results. - A box is four points: top left, top
right, bottom right and bottom left, as the text is read. - `flat` is left, top, right
and bottom on the page once it is flattened and upright, in a unit of its own.
"""

from sopaletras.values.lines import Flat, TextLine, Transcript
from sopaletras.values.notices import Notice, SopaError, say, text
from sopaletras.values.page_result import PageResult
from sopaletras.values.pixels import (
    SEVERAL,
    Lattice,
    LatticeReading,
    Letters,
    Page,
    Strip,
    TextLayer,
)
from sopaletras.values.reading import (
    NO_CELL,
    UNREADABLE,
    WILDCARD,
    Entry,
    LetterGrid,
    Reading,
)
from sopaletras.values.results import (
    DIRECTIONS,
    Box,
    Cell,
    Finding,
    Frame,
    Place,
    Point,
    Puzzle,
    Sheet,
    Solution,
    Status,
    Stray,
    Suggestion,
    Word,
)

__all__ = [
    "DIRECTIONS",
    "NO_CELL",
    "SEVERAL",
    "UNREADABLE",
    "WILDCARD",
    "Box",
    "Cell",
    "Entry",
    "Finding",
    "Flat",
    "Frame",
    "LetterGrid",
    "Lattice",
    "LatticeReading",
    "Letters",
    "Notice",
    "Page",
    "PageResult",
    "Place",
    "Point",
    "Puzzle",
    "Reading",
    "Sheet",
    "Solution",
    "SopaError",
    "Status",
    "Stray",
    "Strip",
    "Suggestion",
    "TextLayer",
    "TextLine",
    "Transcript",
    "Word",
    "say",
    "text",
]
