"""Ctrl-C at an awkward moment."""

import subprocess
import sys

LIBRARY = """
import signal
signal.raise_signal(signal.SIGINT)
print("loaded")
"""
PROGRAM = """
import signal, time
from sopaletras.cli.interrupts import interrupts_outside_imports
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    with interrupts_outside_imports():
        import library
        for _ in range(3000):
            time.sleep(0.01)
except KeyboardInterrupt:
    print("stopped")
"""


def test_interrupt_waits_until_a_library_has_loaded(tmp_path):
    (tmp_path / "library.py").write_text(LIBRARY)
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path)
    assert printed.split() == [b"loaded", b"stopped"]
