"""`sopa read`."""

import argparse
from contextlib import closing
from pathlib import Path

from sopaletras.batch.corrections import text_name
from sopaletras.batch.run import Run
from sopaletras.cli.options import open_source, run_options
from sopaletras.cli.terminal import progress_bar, tell, tell_passed_over
from sopaletras.inputs.text_puzzle import format_puzzle
from sopaletras.model import text
from sopaletras.report.places import place_name
from sopaletras.report.summary import Summary
from sopaletras.runtime.files import write_atomically


def read(args: argparse.Namespace) -> int:
    run = Run([open_source(name, args) for name in args.inputs], run_options(args))
    first, lang = run.documents[0], args.lang
    one_page = run.one_file and first.page_count == 1
    named = bool(args.out and run.one_file and run.page_count == 1 and args.out.suffix.lower() == ".txt")
    folder = args.out or (
        first.home if one_page else first.home / f"{first.name.parts[0] if run.one_file else 'puzzles'}.read"
    )
    if not named and (args.out or not one_page):
        run.keep_readings_in(folder)
    summary = Summary(shared_words=False, lang=lang)
    with progress_bar(run.page_count) as advance, closing(run.pages(advance)) as pages:
        for document, result in pages:
            summary.add(result)
            if result.message and (result.status != "no_puzzle" or document.page_count == 1):
                tell(f"{place_name(result, lang, in_book=document.page_count > 1)}: {result.message}")
            for at, puzzle in enumerate(result.puzzles):
                content = format_puzzle(
                    puzzle.tokens or puzzle.grid, [word.word for word in puzzle.words if word.word != word.clue]
                )
                path = folder / text_name(document, result.page, at)
                if named:
                    path = args.out.with_stem(f"{args.out.stem}-{at + 1}") if at else args.out
                if one_page and not args.out:
                    print(content, end="", flush=True)
                _write(run.protected.check(path), content, lang)
    run.finish()
    tell_passed_over(run.passed_over, lang)
    return summary.exit_code(words_matter=False)


def _write(path: Path, content: str, lang: str) -> None:
    """A file that differs may hold the user's corrections."""
    if path.is_file() and path.read_bytes() not in (b"", content.encode()):
        tell(text("kept_edits", lang, path=str(path)))
        return
    with write_atomically(path) as file:
        file.write(content.encode())
    tell(text("saved", lang, path=str(path)))
