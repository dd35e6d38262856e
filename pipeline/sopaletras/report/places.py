"""How a page or a sheet is named to the user."""

from sopaletras.values import PageResult, text


def sheet_name(result: PageResult, lang: str) -> str:
    """By its printed number, or else by its place in the picture.

    Empty if it has neither.
    """
    if result.folio:
        return text("printed_page", lang, folio=result.folio)
    return text("sheet", lang, sheet=result.sheet) if result.sheet else ""


def place_name(result: PageResult, lang: str, *, in_book: bool = True) -> str:
    """Such as "book.pdf, page 7 (printed 14)".

    The messages of a page of several sheets name their own.
    """
    name = result.source
    if in_book:
        name = text("page", lang, source=result.source, page=result.page)
    if result.sheet:
        name += f", {text('sheet', lang, sheet=result.sheet)}"
    is_news = result.sheet or (
        in_book and not result.sheets and result.folio != str(result.page)
    )
    if result.folio and is_news:
        name += f" ({text('printed_as', lang, folio=result.folio)})"
    return name
