"""The print round a sheet's grids: find its lines, cut them out, and read them."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from sopaletras.detection.lines.flattening import FlatPage
from sopaletras.detection.lines.strips import find_lines, first_cuts, second_cuts
from sopaletras.ocr.engines import Reader
from sopaletras.ocr.lines import legibility
from sopaletras.ocr.styles import along_ink, as_line
from sopaletras.ocr.typeset import corrections
from sopaletras.values import Page, Strip, TextLine, Transcript
from sopaletras.values.pixels import Detection


class LineReader:
    """It remembers where it found each line, so that it can look there again."""

    def __init__(
        self,
        page: Page,
        flat: FlatPage,
        grids: Sequence[np.ndarray],
        reader: Reader,
        script: str | None,
    ) -> None:
        """`grids` are the corners of the cells that hold no print of its own."""
        self.page, self.flat = page, flat
        self._grids, self._reader, self._script = grids, reader, script
        self.found: dict[TextLine, Detection] = {}

    def read(self) -> list[TextLine]:
        """A turned line is read both ways, and the more legible is kept."""
        found = find_lines(self.flat, self._grids)
        page, rows = self.page, self._reader.line_height
        cuts = self._read([first_cuts(self.flat, own, rows) for own in found])
        best = [max(ways, key=lambda way: legibility(way[1])) for ways in cuts]
        strips, transcripts = [own for own, _ in best], [own for _, own in best]
        if page.layer:
            boxes = [page.to_units(strip.box) for strip in strips]
            transcripts = corrections.correct_lines(transcripts, boxes, page.layer)
        return list(map(self._line, found, strips, transcripts))

    def read_again(self, lines: Sequence[TextLine]) -> list[list[TextLine]]:
        """Each line as it reads when it is cut in other ways."""
        rows, found = self._reader.line_height, [self.found[line] for line in lines]
        pairs = zip(found, lines, strict=True)
        cuts = [second_cuts(self.flat, own, line.turn, rows) for own, line in pairs]
        readings = zip(found, self._read(cuts), strict=True)
        return [[self._line(own, *way) for way in ways] for own, ways in readings]

    def _read(
        self, cuts: Sequence[list[Strip]]
    ) -> list[list[tuple[Strip, Transcript]]]:
        strips = [strip for own in cuts for strip in own]
        read = self._reader.read_lines([own.picture for own in strips], self._script)
        pairs = zip(strips, map(along_ink, strips, read), strict=True)
        return [list(islice(pairs, len(own))) for own in cuts]

    def _line(self, found: Detection, strip: Strip, transcript: Transcript) -> TextLine:
        line = as_line(self.page, strip, transcript)
        self.found[line] = found
        return line
