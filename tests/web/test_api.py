import io
import json
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import numpy as np
import pikepdf
import pytest
from fastapi.testclient import TestClient
from PIL import Image

from sopaletras.web import server as serving
from sopaletras.web.app import MAX_WORKERS, PLACES_PER_WORKER, create_app
from sopaletras.web.routes import LINES
from tests.support import EXAMPLE, SAMPLES, encoded, page, wait_for
from tests.web.server import running_server

PHOTO = (SAMPLES / "photo.jpg").read_bytes()


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server, timeout=60, trust_env=False) as client:
        yield client


def test_solve_gives_the_commands_own_records(client, sopa):
    reply = client.post(
        "/api/solve", files={"file": ("photo.jpg", PHOTO)}, data={"words": "WEB,GATO"}
    )
    flags = ("--words", "WEB,GATO", "--json", "--format", "none")
    (record,) = sopa("solve", SAMPLES / "photo.jpg", *flags).records
    assert reply.json() == [record | {"source": "photo.jpg"}]


def test_bad_file_gives_an_error_record_in_the_browsers_language(client):
    cut_off, spanish = {"file": ("a.jpg", PHOTO[:900])}, {"Accept-Language": "es-MX,en"}
    (record,) = client.post("/api/solve", files=cut_off, headers=spanish).json()
    assert record["status"] == "error"
    assert record["message"] == "La imagen está dañada o incompleta."


def test_place_solves_a_corrected_grid(client):
    asked = {"grid": ["gato", "XXXX"], "words": ["Gato"], "unsure": [[2, 2]]}
    puzzle = client.post("/api/place", json=asked).json()
    assert (puzzle["words"][0]["end"], puzzle["unsure"]) == ([1, 4], [[2, 2]])
    assert client.post("/api/place", json={"grid": ["GATO", "X"]}).status_code == 422


def test_draw_marks_the_file_and_keeps_its_name_as_text(client):
    records = client.post(
        "/api/solve", files={"file": PHOTO}, data={"words": "WEB"}
    ).json()
    upload = {"file": ("año; x=1.jpg", PHOTO)}
    reply = client.post(
        "/api/draw", files=upload, data={"records": json.dumps(records)}
    )
    disposition = "attachment; filename*=UTF-8''a%C3%B1o%3B%20x%3D1.solved.jpg"
    assert reply.headers["content-disposition"] == disposition
    x, y = map(int, records[0]["puzzles"][0]["centres"][5][8])
    both = (np.asarray(Image.open(io.BytesIO(own))) for own in (PHOTO, reply.content))
    before, after = (own[y - 9 : y + 9, x - 9 : x + 9] for own in both)
    assert np.ptp(after, axis=2).mean() > np.ptp(before, axis=2).mean() + 20
    records[0]["puzzles"][0]["words"][0]["start"] = [10, 9]
    fields = {"records": json.dumps(records)}
    assert (
        client.post("/api/draw", files={"file": PHOTO}, data=fields).status_code == 422
    )


def test_pdf_is_previewed_and_drawn(client):
    book = {"file": (SAMPLES / "book.pdf").read_bytes()}
    records = client.post("/api/solve", files=book).text
    drawn = client.post("/api/draw", files=book, data={"records": records})
    with pikepdf.open(io.BytesIO(drawn.content)) as pdf:
        are_marked = ["/SopaMarks0" in page.Resources.XObject for page in pdf.pages]
        assert are_marked == [True, True]
    assert client.post("/api/preview", files=book, data={"page": 2}).content.startswith(
        b"\xff\xd8"
    )
    assert client.post("/api/preview", files=book, data={"page": 3}).status_code == 400


def test_added_words_split_on_lines_and_on_spaces_where_the_grid_says_so(client):
    grid = ["GATOXX", "SOLMAR", "XXXXXX", "PERROX"]
    request = {"grid": grid, "add": "GATO PERRO\nSOL MAR"}
    words = client.post("/api/place", json=request).json()["words"]
    assert [word["word"] for word in words] == ["GATO", "PERRO", "SOL MAR"]
    assert all(word["found"] for word in words)


def test_book_arrives_page_by_page_and_gives_a_key_and_a_report(client):
    book = {"file": (SAMPLES / "book.pdf").read_bytes()}
    lines = client.post(
        "/api/solve", files=book, headers={"Accept": "application/x-ndjson"}
    ).text.splitlines()
    records = list(map(json.loads, lines))
    assert [(record["page"], record["total"]) for record in records] == [(1, 2), (2, 2)]
    with pikepdf.open(io.BytesIO(client.post("/api/key", json=records).content)) as pdf:
        assert len(pdf.pages) == 1
    twice = [records[0], records[0] | {"page": 2}]
    assert "repeated_puzzle" in client.post("/api/check", json=twice).text


def test_openapi_lists_the_routes(client):
    of_puzzles = ["solve", "place", "draw", "preview", "flat", "list", "key", "check"]
    of_classes = ["grade", "scores", "workbook", "make", "names", "columns", "bind"]
    described = client.get("/openapi.json").json()["paths"]
    assert set(described) == {f"/api/{route}" for route in of_puzzles + of_classes}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "other.example"}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_other_hosts_and_origins_are_refused(client, headers, status):
    reply = client.post("/api/place", json={"grid": EXAMPLE["grid"]}, headers=headers)
    assert reply.status_code == status


def test_upload_is_capped_while_it_streams(client):
    def body():
        yield b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
        yield from [bytes(1024**2)] * 52

    form = {"Content-Type": "multipart/form-data; boundary=b"}
    assert client.post("/api/solve", content=body(), headers=form).status_code == 413
    too_large = {"file": bytes(52 * 1024**2)}
    assert client.post("/api/solve", files=too_large).status_code == 413


def test_full_queue_answers_503_and_recovers(client, server):
    address = urlsplit(server)

    def ask():
        return client.post("/api/place", json={"grid": ["AB"]})

    with ExitStack() as stack:
        for _ in range(MAX_WORKERS * PLACES_PER_WORKER):
            slow = stack.enter_context(
                socket.create_connection((address.hostname, address.port))
            )
            slow.sendall(
                b"POST /api/place HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"
            )
        wait_for(lambda: ask().status_code == 503)
        assert ask().headers["retry-after"] == "1"
        assert client.get("/").status_code == 200
    wait_for(lambda: ask().status_code == 200)


def test_lan_server_refuses_requests_without_its_key():
    client = TestClient(create_app("secret"), base_url="http://127.0.0.1")
    assert [
        client.get(path).status_code for path in ("/", "/?key=wrong", "/main.js")
    ] == [403] * 3
    assert "<html" in client.get("/", headers={"Accept": "text/html"}).text
    assert [client.get(path).status_code for path in ("/?key=secret", "/main.js")] == [
        200
    ] * 2


def test_lan_key_outlasts_a_restart_until_a_new_one_is_asked_for(
    monkeypatch, capsys, tmp_path
):
    monkeypatch.setattr(serving, "default_folder", lambda: tmp_path / "progress")
    create_server = socket.create_server
    monkeypatch.setattr(
        serving.socket, "create_server", lambda _: create_server(("127.0.0.1", 0))
    )
    monkeypatch.setattr(serving.uvicorn.Server, "run", lambda *_: None)
    keys = []
    for new_key in (False, False, True):
        serving.serve(0, "en", lan=True, new_key=new_key)
        shown = capsys.readouterr().out
        assert "█" in shown
        keys.append(shown.partition("?key=")[2].split()[0])
    assert [len(key) for key in keys] == [22] * 3
    assert keys[0] == keys[1] != keys[2]


def test_empty_concurrency_variable_does_not_stop_the_server(monkeypatch):
    monkeypatch.setenv("WEB_CONCURRENCY", "")
    with running_server() as (url, _):
        assert httpx.get(url, trust_env=False).status_code == 200


def test_grade_gives_the_librarys_marks(client):
    sheets = (SAMPLES / "class.pdf").read_bytes()
    (record,) = client.post(
        "/api/grade", files={"file": sheets}, data={"pages": "1"}
    ).json()
    due = (SAMPLES / "class.marks").read_text().splitlines()[0].split()
    assert {
        word["word"] for word in record["puzzles"][0]["words"] if word["marked"]
    } == set(due)


def test_no_message_for_the_page_names_a_flag(client):
    bare = encoded(page(list_at="none")[1].pixels)
    reply = client.post("/api/solve", files={"file": bare}, headers={"Accept": LINES})
    assert reply.json()["message"] == "No word list was found."


@pytest.mark.parametrize("reading", ["", "[]", '{"format": 9}', '{"format": 4}'])
def test_reading_that_is_damaged_is_refused(client, reading):
    reply = client.post("/api/pile", json={"sheets": {1: reading}})
    assert reply.status_code == 422
