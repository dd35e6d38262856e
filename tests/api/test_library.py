import numpy as np
import pikepdf
import pytest
from PIL import Image

import sopaletras
from tests.support import EXAMPLE, SAMPLES, solve_one


def test_rows_images_and_open_files_are_sources():
    with (
        open(SAMPLES / "photo.jpg", "rb") as photo,
        open(SAMPLES / "example.txt") as text,
    ):
        sources = [
            EXAMPLE["grid"],
            [list(row) for row in EXAMPLE["grid"]],
            Image.open(SAMPLES / "photo.jpg"),
            photo,
            text,
        ]
        assert [solve_one(source, ["WEB"]).words[0].start for source in sources] == [
            (5, 9)
        ] * 5


@pytest.mark.parametrize(
    ("pages", "numbers"), [(2, [2]), (range(1, 3), [1, 2]), ([2], [2]), ("1", [1])]
)
def test_pages_are_a_number_a_range_a_list_or_text(pages, numbers):
    results = sopaletras.solve(SAMPLES / "book.pdf", ["X"], pages=pages)
    assert [result.page for result in results] == numbers


def test_result_as_a_dict_is_the_commands_record(sopa):
    (result,) = sopaletras.solve(SAMPLES / "photo.jpg")
    assert [result.to_dict()] == sopa(
        "solve", SAMPLES / "photo.jpg", "--json", "--format", "none"
    ).records


def test_existing_result_is_drawn_as_solving_draws_it(tmp_path):
    results = sopaletras.solve(
        SAMPLES / "photo.jpg", "WEB,SCADA", out=tmp_path / "a.png", numbers=True
    )
    (drawn,) = sopaletras.draw(
        SAMPLES / "photo.jpg", results, tmp_path / "b.png", numbers=True
    )
    assert np.array_equal(Image.open(tmp_path / "a.png"), Image.open(drawn.output))


def test_only_the_pages_asked_for_are_written(tmp_path):
    sopaletras.solve(
        SAMPLES / "book.pdf", pages=2, only_pages=True, out=tmp_path / "two.pdf"
    )
    with pikepdf.open(tmp_path / "two.pdf") as pdf:
        assert len(pdf.pages) == 1


@pytest.mark.parametrize(
    "call",
    [
        lambda: sopaletras.solve(5),
        lambda: sopaletras.solve(None),
        lambda: sopaletras.solve(),
        lambda: sopaletras.solve(["AB", "CD"], 7),
        lambda: sopaletras.solve(["AB", "CD"], [7]),
        lambda: sopaletras.solve(["AB", "CD"], pages=0),
        lambda: sopaletras.solve(["AB", "CD"], pages=1.5),
        lambda: sopaletras.solve(["AB", "CD"], region="1,2,3,4"),
        lambda: sopaletras.solve(["AB", "CD"], out=3),
        lambda: sopaletras.solve(["AB", "CD"], colour=True),
        lambda: sopaletras.solve_all("a.png", jobs="2"),
        lambda: sopaletras.check("a.png", unknown=1),
        lambda: sopaletras.key("a.png", per_page=5),
        lambda: sopaletras.draw("a.png", 3, "b.png"),
    ],
)
def test_wrong_argument_raises_our_own_error(call):
    with pytest.raises(sopaletras.SopaError):
        call()
