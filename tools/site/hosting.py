"""Serves a built site on this machine, as a plain static host would: under a path, and
with no special header.
"""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


@contextmanager
def hosted(site: Path, unknown: Sequence[str] = ()) -> Iterator[str]:
    """Its address. The host does not know the types of the `unknown` suffixes."""

    class Host(SimpleHTTPRequestHandler):
        extensions_map = dict.fromkeys(unknown, "application/octet-stream")

        def log_message(self, *_: object) -> None:
            """Requests are not logged."""

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(Host, directory=site.parent)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()
