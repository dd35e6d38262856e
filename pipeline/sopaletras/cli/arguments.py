"""Parse the command line, with its help in the user's language."""

import argparse
import locale
import os
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from sopaletras.batch.readings import PAGE_SECONDS
from sopaletras.cli.flags import COMMANDS
from sopaletras.press.proof.findings import KINDS
from sopaletras.press.proof.rude_words import MIN_LETTERS
from sopaletras.report.printable import printable
from sopaletras.runtime.version import __version__
from sopaletras.values.notices import LANGUAGES

FIGURES = {
    "seconds": f"{PAGE_SECONDS:g}",
    "kinds": ", ".join(KINDS),
    "letters": MIN_LETTERS,
}
EXCLUSIVE = ("--words", "--words-file")


class _Parser(argparse.ArgumentParser):
    def __init__(self, texts: dict[str, Any], **settings: Any) -> None:
        super().__init__(add_help=False, allow_abbrev=False, **settings)
        self._texts, general = texts, texts["general"]
        self.options = self.add_argument_group(general["options"])
        self.options.add_argument("-h", "--help", action="help", help=general["help"])

    def format_help(self) -> str:
        """It opens with two examples."""
        general = self._texts["general"]
        examples = self._texts["examples"][self.prog.split()[-1]]
        opening = "".join(
            [f"{general['examples']}:\n", *(f"  {example}\n" for example in examples)]
        )
        return (
            f"{opening}\n{super().format_help().replace('usage', general['usage'], 1)}"
        )

    def error(self, message: str) -> NoReturn:
        advice = self._texts["general"]["see"].format(command=self.prog)
        self.exit(2, printable(f"{self.prog}: {message} ({advice})") + "\n")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """A file with no command before it is to be solved."""
    first = arguments[0] if arguments else ""
    is_a_file = not first.startswith("-") and (
        os.path.exists(first) or bool(Path(first).suffix)
    )
    if first not in COMMANDS and is_a_file:
        arguments = ["solve", *arguments]
    return _build_parser(_language(arguments)).parse_args(arguments)


def _language(arguments: Sequence[str]) -> str:
    """That of `--lang`, which the help needs before parsing, or else the locale's."""
    chosen = re.findall(
        rf"\0--lang[=\0]({'|'.join(LANGUAGES)})(?=\0)", "\0".join(["", *arguments, ""])
    )
    if chosen:
        return chosen[-1]
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), "")
    if not name and os.name == "nt":
        name = locale.getlocale()[0] or ""
    return "es" if re.match(r"es($|[_.@-])|spanish", name, re.IGNORECASE) else "en"


def _build_parser(lang: str) -> argparse.ArgumentParser:
    texts = tomllib.loads(
        (Path(__file__).with_name("help") / f"{lang}.toml").read_text("utf-8")
    )
    general, helps = texts["general"], texts["flags"]
    parser = _Parser(texts, prog="sopa", description=general["about"])
    parser.options.add_argument(
        "--version",
        action="version",
        version=f"sopa {__version__}",
        help=general["version"],
    )
    parser.options.add_argument("--lang", choices=LANGUAGES, help=helps["lang"])
    commands = parser.add_subparsers(
        title=general["commands"], dest="command", required=True
    )
    for name, flags in COMMANDS.items():
        command = commands.add_parser(
            name, texts=texts, help=general[name], description=general[name]
        )
        command.set_defaults(replaces="ours")
        words = command.options
        if "--words" in flags:
            words = words.add_mutually_exclusive_group()
        for flag, settings in flags.items():
            key = flag.removeprefix("--")
            explanation = helps.get(f"{name}-{key}", helps[key]).format(**FIGURES)
            (words if flag in EXCLUSIVE else command.options).add_argument(
                flag, help=explanation, **settings
            )
        command.options.add_argument(
            "--lang", choices=LANGUAGES, default=lang, help=helps["lang"]
        )
    return parser
