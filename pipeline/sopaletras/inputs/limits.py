"""Every limit on what is read. Each is checked before the work that it guards."""

from sopaletras.values import SopaError

MAX_PIXELS = 250_000_000
MAX_FILE_BYTES = 2 * 1024**3
MAX_PAGES = 10_000
MAX_PICTURED_SIDE = 200  # cells
MAX_TEXT_SIDE = 5_000  # cells
MAX_WORDS = 1_000_000
# The largest text puzzle, with spaces between letters, in UTF-16.
MAX_TEXT_BYTES = 160 * 1024**2
MAX_UPLOAD_BYTES = 50 * 1024**2


class TooManyCellsError(SopaError):
    """A pictured grid runs past the limit, so there is no use in reading it."""

    def __init__(self) -> None:
        super().__init__("too_many_cells", limit=MAX_PICTURED_SIDE)


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise SopaError(
            "too_many_pixels", width=width, height=height, limit=MAX_PIXELS // 10**6
        )


def check_bytes(size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise SopaError("too_many_bytes", limit=limit // 1024**2)


def check_pages(count: int) -> None:
    if count > MAX_PAGES:
        raise SopaError("too_many_pages", limit=MAX_PAGES)


def check_text_grid(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_TEXT_SIDE:
        raise SopaError("too_many_cells", limit=MAX_TEXT_SIDE)


def check_words(count: int) -> None:
    if count > MAX_WORDS:
        raise SopaError("too_many_words", limit=MAX_WORDS)
