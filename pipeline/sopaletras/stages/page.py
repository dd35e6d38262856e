"""Start here: the order in which a page goes through the stages.

    picture - detection - ocr -> Reading - solver -> PageResult - overlay -> picture

The two stages that need pixels run here, in a worker. Their reading can be saved, so
`solving.solve_page` and then `overlay.marks.page_marks` go on from it with no new OCR.
"""

from sopaletras.detection.scene import Scene
from sopaletras.detection.sheets.seen import SeenSheet, in_reading_order
from sopaletras.ocr.cells import cell_probe
from sopaletras.stages.sheet import SheetReader
from sopaletras.values import Page
from sopaletras.values.options import ReadOptions


def read_sheets(page: Page, options: ReadOptions) -> list[SeenSheet]:
    """A picture's sheets, each with its grids' letters and its lines of print."""
    # Detection: find the grids, and the sheets that they lie on.
    scene = Scene(page, options, cell_probe(options.alphabet))
    sheets = scene.sheets()

    # OCR: read each grid cell by cell, and then the print round it.
    reader = SheetReader(scene, options)
    sheets = [reader.with_grids(sheet) for sheet in sheets]
    sheets = [reader.with_lines(sheet) for sheet in sheets]

    # The print tells where a copy's pages part. Then the solver has a first try at
    # each, and whatever it disputes is read again.
    sheets = [reader.settled(sheet) for sheet in reader.as_pages(sheets)]
    return in_reading_order(sheets, scene.upright)
