"""Results that were stored as JSON: a record a line, or an array of them."""

import json
import re
from collections.abc import Iterator

from sopaletras.inputs import limits
from sopaletras.inputs.source import Source
from sopaletras.inputs.text import decode_lines
from sopaletras.values import PageResult, SopaError

_OPENING = re.compile(rb'[\s\0\xef\xbb\xbf\xfe\xff\[]*\{[\s\0]*"')  # in UTF-8 or UTF-16
_BETWEEN = re.compile(r"[\s,\[\]]*")
HEAD_BYTES = 64


def holds_results(source: Source) -> bool:
    """A file that cannot be opened is left for the run to report."""
    try:
        with source.open() as file:
            return bool(_OPENING.match(file.read(HEAD_BYTES)))
    except SopaError:
        return False


def read_results(source: Source) -> Iterator[PageResult]:
    text = "\n".join(decode_lines(source.read(limits.MAX_TEXT_BYTES), source.encoding))
    decoder = json.JSONDecoder()
    at = 0
    while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
        try:
            record, at = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            raise SopaError("bad_record", cause=str(error)) from None
        yield PageResult.from_dict(record)
