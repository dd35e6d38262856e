"""Long searches stop when nobody waits for them any more.

A thread cannot be killed, so they ask.
"""

from collections.abc import Callable
from contextvars import ContextVar

# The server sets this to a call that raises once its client has left.
STOP_CHECK: ContextVar[Callable[[], None]] = ContextVar(
    "stop check", default=lambda: None
)


def stop_if_abandoned() -> None:
    STOP_CHECK.get()()
