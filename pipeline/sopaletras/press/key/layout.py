"""Where things stand on the sheets of an answer key.

Lengths are in points, and y grows upward, as in a PDF.
"""

from dataclasses import dataclass

# Rows and columns of puzzles.
LAYOUTS = {1: (1, 1), 2: (2, 1), 4: (2, 2), 6: (3, 2), 9: (3, 3)}
MARGIN = 36.0
GAP = 0.036  # of the sheet's width, between two puzzles
HEADING_SIZE, FOLIO_SIZE = 16.0, 9.0


@dataclass(frozen=True)
class Slot:
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class KeySheet:
    size: tuple[float, float]
    per_page: int
    gutter: float = 0  # added to the margin on the side of the spine
    heading: str = ""
    first_page: int | None = None
    starts_on_recto: bool = True

    def frame(self, sheet: int) -> Slot:
        """All that lies within the margins of a sheet, which counts from 0.

        A right-hand page has its spine left.
        """
        width, height = self.size
        is_recto = self.starts_on_recto == (sheet % 2 == 0)
        left, room = MARGIN + self.gutter * is_recto, width - 2 * MARGIN - self.gutter
        return Slot(left, height - MARGIN, room, height - 2 * MARGIN)

    def slot(self, puzzle: int) -> Slot:
        """Of the key's puzzle with this number, from 0."""
        sheet, at = divmod(puzzle, self.per_page)
        rows, columns = LAYOUTS[self.per_page]
        frame = self.frame(sheet)
        gap = GAP * self.size[0]
        above = 2 * HEADING_SIZE * bool(self.heading)
        below = 2 * FOLIO_SIZE * bool(self.first_page)
        across = (frame.width + gap) / columns
        down = (frame.height - above - below + gap) / rows
        row, column = divmod(at, columns)
        left, top = frame.left + column * across, frame.top - above - row * down
        return Slot(left, top, across - gap, down - gap)
