"""How a book names one of its pages."""

from typing import NamedTuple

from sopaletras.report.places import sheet_name
from sopaletras.values import PageResult, text


class PrintedPage(NamedTuple):
    """A sheet, as a reader of the book would look for it."""

    page: int  # of the file
    folio: str | None

    @staticmethod
    def of(sheet: PageResult) -> "PrintedPage":
        return PrintedPage(sheet.page, sheet.folio)

    @property
    def number(self) -> str:
        return self.folio or str(self.page)


def key_label(sheet: PageResult, lang: str) -> str:
    """Such as "p. 14".

    With no printed number, the file's page and its sheet stand for one.
    """
    label = text("key_page", lang, page=PrintedPage.of(sheet).number)
    needs_sheet = sheet.sheet and not sheet.folio
    return f"{label}, {sheet_name(sheet, lang)}" if needs_sheet else label
