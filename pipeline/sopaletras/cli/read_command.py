"""`sopa read`."""

import argparse
from contextlib import ExitStack, closing
from pathlib import Path

from sopaletras.batch.corrections import text_name
from sopaletras.batch.documents import READINGS_FOLDER
from sopaletras.batch.ledger import ORIGINAL
from sopaletras.batch.options import run_options
from sopaletras.batch.protection import Protected
from sopaletras.batch.read_folders import Origins
from sopaletras.batch.run import Run
from sopaletras.cli.options import given_options, open_inputs, teller
from sopaletras.cli.terminal import progress_bar, tell, tell_passed_over, tell_saved
from sopaletras.inputs.text_puzzle import format_puzzle
from sopaletras.report.places import place_name
from sopaletras.report.summary import Summary
from sopaletras.values import Puzzle, text


def read(args: argparse.Namespace) -> int:
    options = run_options(given_options(args), teller(args.lang))
    run = Run(open_inputs(args), options)
    first, lang = run.documents[0], args.lang
    one_page = run.one_file and first.page_count == 1
    is_one_text = args.out and args.out.suffix.lower() == ".txt"
    named = is_one_text and run.one_file and run.page_count == 1
    own_folder = (
        first.home / f"{first.name.parts[0] if run.one_file else 'puzzles'}.read"
    )
    folder = args.out or (first.home if one_page else own_folder)
    origins, is_folder = Origins(folder), not named and (args.out or not one_page)
    if is_folder:
        origins.check(run.documents)
        run.readings.kept_in = folder / READINGS_FOLDER
    summary = Summary(shared_words=False, lang=lang)
    with ExitStack() as stack:
        if is_folder:
            stack.callback(origins.save)
        advance = stack.enter_context(progress_bar(run.page_count))
        for document, result in stack.enter_context(closing(run.pages(advance))):
            summary.add(result)
            in_book = document.page_count > 1
            if result.message and not (in_book and result.status == "no_puzzle"):
                tell(f"{place_name(result, lang, in_book=in_book)}: {result.message}")
            for at, puzzle in enumerate(result.puzzles):
                content, name = _as_text(puzzle), text_name(document, result.page, at)
                path = folder / name
                if named:
                    path = args.out.with_stem(args.out.stem + f"-{at + 1}" * bool(at))
                if one_page and not args.out:
                    print(content, end="", flush=True)
                if _write(path, content.encode(), run.protected, lang):
                    origins.add(name, document, content.encode())
    run.finish()
    tell_passed_over(run.passed_over, lang)
    return summary.exit_code(words_matter=False)


def _as_text(puzzle: Puzzle) -> str:
    """A clue with no sure answer has no word."""
    words = [word.word for word in puzzle.words if word.found or not word.clue]
    return format_puzzle(puzzle.tokens or puzzle.grid, words, puzzle.title)


def _write(path: Path, content: bytes, protected: Protected, lang: str) -> bool:
    """Whether it was written. A file that differs may hold the user's corrections."""
    protected.claim(path, ORIGINAL)
    if path.is_file() and path.read_bytes() not in (b"", content):
        tell(text("kept_edits", lang, path=str(path)))
        return False
    with protected.writing(path) as file:
        file.write(content)
    tell_saved(protected.saved, lang)
    return True
