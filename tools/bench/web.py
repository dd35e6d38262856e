"""The server on loopback: one large upload and a minute of load; abandoned work and
Ctrl-C.
"""

import os
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tools.bench.server import running_server
from tools.bench.speed import draw_huge_grid, draw_photo
from tools.bench.timing import median_seconds, tree_megabytes
from tools.synth.book import as_jpeg, scanned_page, write_scanned_pdf

CLIENTS = 20
SECONDS = 60


def web(folder: Path) -> None:
    truth = draw_photo(folder / "12mp.jpg", (4000, 3000))
    upload = {
        "files": {"file": (folder / "12mp.jpg").read_bytes()},
        "data": {"words": ",".join(truth.words)},
    }

    def ask(client: httpx.Client) -> str:
        reply = client.post("/api/solve", **upload)
        if reply.status_code != 200:
            time.sleep(float(reply.headers.get("retry-after", 0)))
            return str(reply.status_code)
        (record,) = reply.json()
        return (
            "right"
            if record["status"] == "solved"
            and tuple(record["puzzles"][0]["grid"]) == truth.rows
            else "wrong"
        )

    with running_server() as (url, pid):

        def keep_asking(deadline: float) -> Counter[str]:
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                return Counter(
                    ask(client)
                    for _ in iter(lambda: time.monotonic() < deadline, False)
                )

        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            print(
                f"warm 12-megapixel upload: {median_seconds(lambda: ask(client)):.2f} s, {ask(client)}"
            )
        with ThreadPoolExecutor(CLIENTS) as pool:
            start = time.monotonic()
            replies = pool.map(keep_asking, [start + SECONDS] * CLIENTS)
            memory = [time.sleep(1) or tree_megabytes(pid) for _ in range(SECONDS)]
            total = sum(replies, Counter())
        rate = total["right"] / (time.monotonic() - start)
        print(f"{CLIENTS} clients: {dict(total)}, {rate:.1f} right answers a second")
        print(
            "peak MB in each 10 s:",
            [round(max(memory[at : at + 10])) for at in range(0, SECONDS, 10)],
        )


def abandoned(folder: Path) -> None:
    draw_photo(photo := folder / "photo.jpg", (2000, 1500))
    write_scanned_pdf(
        book := folder / "long.pdf", [as_jpeg(scanned_page(0)[0][::3, ::3])] * 300, 100
    )
    with running_server() as (url, pid), ThreadPoolExecutor(6) as pool:

        def post(
            route: str, seconds: float, **content: object
        ) -> httpx.Response | None:
            with suppress(httpx.TransportError):
                return httpx.post(
                    f"{url}/api/{route}", timeout=seconds, trust_env=False, **content
                )
            return None

        def solve_photo(when: str) -> None:
            start, reply = (
                time.monotonic(),
                post("solve", 60, files={"file": photo.read_bytes()}),
            )
            print(
                f"a photo {when}: {time.monotonic() - start:.2f} s, {reply.json()[0]['status']}"
            )

        solve_photo("at first")
        long = {"file": book.read_bytes()}
        list(pool.map(lambda _: post("solve", 3, files=long), range(6)))
        solve_photo("after six abandoned books")
        draw_huge_grid(huge := folder / "150.png", 150)
        list(
            pool.map(
                lambda _: post("solve", 2, files={"file": huge.read_bytes()}), range(2)
            )
        )
        solve_photo("after two abandoned grids of 150 x 150")
        words = [f"{'A' * (5 + at % 100)}B{'A' * (at // 100)}" for at in range(1000)]
        hard = {"grid": ["A" * 200] * 200, "words": words}
        list(pool.map(lambda _: post("place", 0.5, json=hard), range(2)))
        solve_photo("after two abandoned placings")
        pool.submit(post, "solve", 60, files=long)
        time.sleep(1)
        solve_photo("beside a book")
        pool.submit(post, "place", 60, json=hard)
        time.sleep(1)
        start, server = time.monotonic(), psutil.Process(pid)
        os.kill(pid, signal.SIGINT)
        server.wait(60)
        print(
            f"Ctrl-C, with that book and a hard grid under way: {time.monotonic() - start:.2f} s"
        )
