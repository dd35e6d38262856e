"""The server on loopback: one large upload, then a minute of load."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from tools.bench.server import running_server
from tools.bench.speed import draw_photo
from tools.bench.timing import median_seconds, tree_megabytes

CLIENTS = 20
SECONDS = 60


def web(folder: Path) -> None:
    truth = draw_photo(folder / "12mp.jpg", (4000, 3000))
    upload = {"files": {"file": (folder / "12mp.jpg").read_bytes()}, "data": {"words": ",".join(truth.words)}}

    def ask(client: httpx.Client) -> str:
        reply = client.post("/api/solve", **upload)
        if reply.status_code != 200:
            time.sleep(float(reply.headers.get("retry-after", 0)))
            return str(reply.status_code)
        (record,) = reply.json()
        return (
            "right" if record["status"] == "solved" and tuple(record["puzzles"][0]["grid"]) == truth.rows else "wrong"
        )

    with running_server() as (url, pid):

        def keep_asking(deadline: float) -> Counter[str]:
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                return Counter(ask(client) for _ in iter(lambda: time.monotonic() < deadline, False))

        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            print(f"warm 12-megapixel upload: {median_seconds(lambda: ask(client)):.2f} s, {ask(client)}")
        with ThreadPoolExecutor(CLIENTS) as pool:
            start = time.monotonic()
            replies = pool.map(keep_asking, [start + SECONDS] * CLIENTS)
            memory = [time.sleep(1) or tree_megabytes(pid) for _ in range(SECONDS)]
            total = sum(replies, Counter())
        rate = total["right"] / (time.monotonic() - start)
        print(f"{CLIENTS} clients: {dict(total)}, {rate:.1f} right answers a second")
        print("peak MB in each 10 s:", [round(max(memory[at : at + 10])) for at in range(0, SECONDS, 10)])
