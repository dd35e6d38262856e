import json

import pytest

from tools.train.recipes import MANIFEST, SHIPPED, recipes

RECORDS = json.loads((SHIPPED / MANIFEST).read_text())


@pytest.mark.parametrize("name", recipes())
def test_shipped_model_is_the_one_that_the_build_made(name):
    assert RECORDS[name]["hash"] == recipes()[name].digest(SHIPPED)


def test_role_model_was_fitted_on_the_shipped_readers():
    shipped = {name: recipes()[name].digest(SHIPPED) for name in ("detector", "lines")}
    assert RECORDS["roles"]["parents"] == shipped
