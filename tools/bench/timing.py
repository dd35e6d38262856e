"""The time of a call, and the time and memory of a command."""

import statistics
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

SAMPLE_SECONDS = 0.25


def median_seconds(call: Callable[[], object], runs: int = 7) -> float:
    """After one run to warm up."""
    times = []
    for _ in range(runs + 1):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def command_cost(*command: object) -> str:
    """Its time, and its highest resident memory with that of its workers."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = (process, *process.children(recursive=True))
                peak = max(peak, sum(own.memory_info().rss for own in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(SAMPLE_SECONDS)
    if process.returncode > 1:
        raise RuntimeError(f"{command} exited with {process.returncode}")
    return f"{time.perf_counter() - start:.1f} s, {peak / 1024**2:.0f} MB"
