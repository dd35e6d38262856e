import pytest
from PIL import Image

from sopaletras.batch.cluster import Cluster
from sopaletras.inputs.files import excerpt, open_page
from sopaletras.inputs.source import Source
from sopaletras.runtime.stopping import STOP_CHECK
from sopaletras.values import SopaError
from tests.support import encoded, page, solve_rows


def test_page_of_a_fax_travels_with_its_resolution():
    fax = Image.fromarray(page()[1].pixels)
    source = Source(
        "fax", encoded(fax, "TIFF", dpi=(204, 98), save_all=True, append_images=[fax])
    )
    assert open_page(excerpt(source, 2), 1).pixel_shape == pytest.approx(
        open_page(source, 2).pixel_shape, 0.01
    )
    assert len(set(open_page(source, 2).pixel_shape)) == 2


@pytest.mark.parametrize(
    ("theirs", "cause"), [(None, "lacks sopaletras"), ("0.0.1", "it has 0.0.1")]
)
def test_worker_of_another_release_is_named(monkeypatch, theirs, cause):
    from distributed import Client, LocalCluster

    monkeypatch.setattr(Client, "run", lambda *_: {"tcp://127.0.0.1:1": theirs})
    with (
        LocalCluster(
            n_workers=1, processes=False, dashboard_address=None, protocol="inproc://"
        ) as local,
        pytest.raises(SopaError, match=f"127.0.0.1:1.*{cause}"),
    ):
        Cluster(local.scheduler_address, 10)


def test_long_search_stops_once_nobody_waits_for_it():
    def abandoned():
        raise InterruptedError

    token = STOP_CHECK.set(abandoned)
    try:
        with pytest.raises(InterruptedError):
            solve_rows(["A" * 30] * 30, ["AAAABAA", "AABAAAAA"])
    finally:
        STOP_CHECK.reset(token)
