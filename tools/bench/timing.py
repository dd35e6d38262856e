"""Time and memory of calls and of whole commands."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

SOPA = [str(Path(sys.executable).with_name("sopa"))]
SAMPLE_SECONDS = 0.05


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def median_seconds(call: Callable[[], object], runs: int = 7) -> float:
    """After one run to warm up."""
    times = []
    for _ in range(runs + 1):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def tree_megabytes(pid: int) -> float:
    """The resident memory of a process and all its children."""
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        return (
            sum(
                each.memory_info().rss
                for each in (parent, *parent.children(recursive=True))
            )
            / 1024**2
        )
    return 0


def _peak_megabytes(pid: int) -> float:
    with suppress(OSError, IndexError):
        return (
            int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])
            / 1024
        )
    return 0


def command_cost(
    *arguments: object,
    runs: int = 5,
    expect: tuple[int, ...] = (0,),
    python: Path = Path(sys.executable),
) -> Cost:
    """The median time, and the highest memory, workers included."""
    costs = []
    for _ in range(runs):
        start, peak = time.perf_counter(), 0.0
        with subprocess.Popen(
            [python.with_name("sopa"), *map(str, arguments)],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as process:
            while process.poll() is None:
                # Listing children is too slow to do for a short command.
                is_long = time.perf_counter() - start > 3
                peak = max(
                    peak,
                    _peak_megabytes(process.pid),
                    tree_megabytes(process.pid) if is_long else 0,
                )
                time.sleep(5 * SAMPLE_SECONDS if is_long else SAMPLE_SECONDS / 10)
        if process.returncode not in expect:
            raise RuntimeError(f"sopa {arguments} exited with {process.returncode}")
        costs.append(Cost(time.perf_counter() - start, peak))
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        max(cost.megabytes for cost in costs),
    )
