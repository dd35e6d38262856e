"""A real `sopa serve` on loopback, for tests and benchmarks."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def running_server(port: int = 0) -> Iterator[tuple[str, int]]:
    """Its address and its process id."""
    call = [sys.executable, "-m", "sopaletras", "serve", "--port", str(port)]
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://[\d.:]+", process.stdout.readline())[0]
            yield address, process.pid
        finally:
            process.terminate()
