import json

import pytest

from tools.train.recipes import MANIFEST, SHIPPED, recipes


@pytest.mark.parametrize("name", recipes())
def test_shipped_model_is_the_builds_and_was_fitted_on_the_shipped_readers(name):
    record = json.loads((SHIPPED / MANIFEST).read_text())[name]
    recipe = recipes()[name]
    assert record["hash"] == recipe.digest(SHIPPED)
    assert record["parents"] == {
        parent: recipes()[parent].digest(SHIPPED) for parent in recipe.parents
    }
