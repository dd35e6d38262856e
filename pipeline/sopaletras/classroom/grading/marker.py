"""What a run draws on a class's sheets, and after them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sopaletras.batch.drawing import Marker
from sopaletras.classroom.grading.scores import (
    missing_pupils,
    needs_checking,
    pupil_name,
    score_line,
    why_missing,
    why_set_aside,
)
from sopaletras.overlay.colours import WHITE, Colour
from sopaletras.overlay.marks import Mark
from sopaletras.report.places import place_name
from sopaletras.values import PageResult
from sopaletras.values.page_result import sheets_of


class GradeMarker(Marker):
    label = "graded"
    sums_up = True

    def marks(self, result: PageResult, paper: Colour = WHITE) -> list[Mark]:
        from sopaletras.classroom.grading.marks import grade_marks

        return grade_marks(result)

    def last_pages(self, results: Sequence[PageResult]) -> Iterable[Any]:
        """The class list. A lone sheet gets none."""
        from sopaletras.classroom.grading.class_list import Row, class_list_pages

        lang, sheets, rows, others = self.lang, sheets_of(results), [], []
        for sheet in (own for own in sheets if not own.back):
            name = place_name(replace(sheet, source=Path(sheet.source).name), lang)
            if reason := why_set_aside(sheet, lang):
                others.append(f"{name}: {reason}")
            else:
                rows.append(
                    Row(
                        sheet._name_line,
                        name,
                        score_line(sheet, lang),
                        needs_checking(sheet),
                        pupil_name(sheet),
                    )
                )
        reason = why_missing(sheets, lang)
        others += [f"{name}: {reason}" for name in missing_pupils(sheets)]
        return class_list_pages(rows, others, lang) if len(sheets) > 1 else ()
