import json

import pytest

from tools.train.recipes import MANIFEST, RECIPES, SHIPPED

RECORDS = json.loads((SHIPPED / MANIFEST).read_text())


@pytest.mark.parametrize("name", RECIPES)
def test_shipped_model_is_the_one_that_the_build_made(name):
    assert RECORDS[name]["hash"] == RECIPES[name].digest(SHIPPED)


@pytest.mark.parametrize("name", [name for name, own in RECIPES.items() if own.parents])
def test_model_was_fitted_on_the_shipped_readers(name):
    shipped = {own: RECIPES[own].digest(SHIPPED) for own in RECIPES[name].parents}
    assert RECORDS[name]["parents"] == shipped
