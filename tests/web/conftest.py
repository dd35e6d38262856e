import pytest

from tools.bench.server import running_server


@pytest.fixture(scope="package")
def server():
    with running_server() as (url, _):
        yield url
