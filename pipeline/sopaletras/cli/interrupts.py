"""Hold Ctrl-C back while a library is loading.

Libraries load when they are first needed, and pikepdf aborts the process, with a
traceback, if it is interrupted then.
"""

import _thread
import signal
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

RETRY_SECONDS = 0.05


@contextmanager
def interrupts_outside_imports() -> Iterator[None]:
    """It leaves alone a signal that is ignored, or that another handler has."""
    is_main = threading.current_thread() is threading.main_thread()
    is_ours = is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not is_ours:
        yield
        return
    signal.signal(signal.SIGINT, _interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _interrupt(_: int, frame: FrameType | None) -> None:
    files = (each.f_code.co_filename for each, _line in traceback.walk_stack(frame))
    if not any("importlib._bootstrap" in name for name in files):
        raise KeyboardInterrupt
    retry = threading.Timer(RETRY_SECONDS, _thread.interrupt_main)
    retry.daemon = True
    retry.start()
