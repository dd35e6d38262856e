"""Write worksheets and their key together, and never over sheets handed out."""

import io
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from sopaletras.batch.drawing import save_pdf
from sopaletras.batch.ledger import ORIGINAL
from sopaletras.batch.protection import Protected
from sopaletras.classroom.making.handouts import key_beside, key_pdf, sheets_pdf
from sopaletras.classroom.making.printing import Worksheet
from sopaletras.classroom.options import MakeOptions
from sopaletras.runtime.files import write_atomically
from sopaletras.values import SopaError


def claimed_paths(
    out: Path | None, options: MakeOptions, protected: Protected
) -> list[Path]:
    """Those of the sheets and of their key."""
    if out and out.suffix.lower() != ".pdf":
        raise SopaError(
            "bad_choice", name="--out", value=out.suffix or str(out), choices=".pdf"
        )
    paths = [out, key_beside(out)] if out else []
    for path in paths:
        protected.claim(path, ORIGINAL)
        if options.seed is None and not options.keep_grid:  # it is sure to differ
            _keep_original(path, None, protected)
    return paths


def write_handouts(
    sheets: Sequence[Worksheet], paper: str, paths: Sequence[Path], protected: Protected
) -> None:
    plain = (write(sheets, paper) for write in (sheets_pdf, key_pdf))
    contents = [_locked(own, protected.password) for own in plain]
    for path, content in zip(paths, contents, strict=True):
        _keep_original(path, content, protected)
    _write_together(paths, contents, protected)


def _keep_original(path: Path, content: bytes | None, protected: Protected) -> None:
    """The sheets that are there may have been handed out."""
    if protected.would_lose(path) and content != _content(path):
        raise SopaError("sheet_exists", path=str(path))


def _content(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes() if path.is_file() else b""
    return b""


def _write_together(
    paths: Sequence[Path], contents: Sequence[bytes], protected: Protected
) -> None:
    """If the sheets cannot follow their key into place, the old key is put back."""
    (sheets_path, key_path), (sheets, key) = paths, contents
    old_key = _content(key_path)
    with ExitStack() as undoing:
        with protected.writing(sheets_path) as sheets_file:
            sheets_file.write(sheets)
            sheets_file.flush()  # so that a full disk shows while nothing is in place
            with protected.writing(key_path) as key_file:
                key_file.write(key)
            undoing.callback(_put_back, key_path, old_key)
        undoing.pop_all()


def _put_back(path: Path, content: bytes) -> None:
    if content:
        with write_atomically(path) as file:
            file.write(content)
    elif path.is_file():
        path.unlink()


def _locked(content: bytes, password: str | None) -> bytes:
    if not password:
        return content
    file = io.BytesIO()
    save_pdf(content, file, password)
    return file.getvalue()
