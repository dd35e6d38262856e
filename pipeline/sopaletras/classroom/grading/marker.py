"""What a run draws on a class's sheets, and after them."""

from collections.abc import Sequence

from sopaletras.batch.drawing import Marker
from sopaletras.classroom.grading.class_list import class_list
from sopaletras.overlay.marks import Mark
from sopaletras.values import PageResult
from sopaletras.values.page_result import sheets_of


class GradeMarker(Marker):
    label = "graded"
    sums_up = True

    def own_marks(self, result: PageResult) -> list[Mark]:
        from sopaletras.classroom.grading.marks import grade_marks

        return grade_marks(result)

    def last_pages(self, results: Sequence[PageResult]) -> bytes | None:
        """The class list. A lone sheet gets none."""
        sheets = sheets_of(results)
        return class_list(sheets, self.lang) if len(sheets) > 1 else None
