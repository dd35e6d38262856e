"""Write one answer key for a whole run."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from sopaletras.batch.inputs import Document
from sopaletras.batch.run import Run
from sopaletras.model import PageResult, SopaError, text
from sopaletras.model.options import KeyOptions
from sopaletras.overlay.key import KeyWriter
from sopaletras.runtime.files import write_atomically


def key_path(run: Run, out: Path | None) -> Path:
    """A folder's key lies beside the folder."""
    if not run.documents:
        raise SopaError("bad_argument", name="sources", value="empty list")
    folder, first = run.first_input.resolve(), run.documents[0]
    home, name = (folder.parent, folder.name) if run.first_input.is_dir() else (first.home, first.name.name)
    if out and not out.is_dir() and out.suffix.lower() != ".pdf":
        raise SopaError("bad_choice", name="--out", value=out.suffix or str(out), choices=".pdf")
    return run.protected.check(out if out and not out.is_dir() else (out or home) / f"{name}.key.pdf")


def write_key(run: Run, path: Path, options: KeyOptions, lang: str) -> Iterator[tuple[Document, PageResult]]:
    """The file is in place once the last page has been passed on. A run with no puzzle writes none."""
    with suppress(_NoPuzzleError), write_atomically(path) as file, closing(run.pages()) as pages:
        writer = KeyWriter(file, options, lang)
        for document, result in pages:
            parts = [document.name.name] * (len(run.documents) > 1 or document.page_count == 1)
            writer.add(
                result, ", ".join(parts + [text("key_page", lang, page=result.page)] * (document.page_count > 1))
            )
            yield document, replace(result, output=str(path) if result.puzzles else None)
        if not writer.count:
            raise _NoPuzzleError
        writer.close()


class _NoPuzzleError(Exception):
    """It stops an empty file from being put in place."""
