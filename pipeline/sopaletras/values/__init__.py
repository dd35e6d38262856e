"""The frozen values that the stages hand on, and their coordinates.

- A point is (x, y) from the top left. Those of a `Lattice` or a `Strip` are in pixels
  of `Page.grey`. All others are in the page's own unit: pixels, or PDF points.
- A cell is (row, column). It counts from 0 in arrays, and from 1 in results.
- A box is four points, clockwise from the top left as the text is read.
- `flat` is left, top, right and bottom, in pixels of the flattened, upright page.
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
