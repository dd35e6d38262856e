import json

import pytest

from tools.evaluate.paired import verdicts
from tools.train.recipes import MANIFEST, SHIPPED, recipes

RECIPES = recipes()
RECORDS = json.loads((SHIPPED / MANIFEST).read_text())


@pytest.mark.parametrize("name", RECIPES)
def test_shipped_model_is_the_one_that_the_build_made(name):
    assert RECORDS[name]["hash"] == RECIPES[name].digest(SHIPPED)


@pytest.mark.parametrize("name", [name for name, own in RECIPES.items() if own.parents])
def test_model_was_fitted_on_the_shipped_readers(name):
    shipped = {own: RECIPES[own].digest(SHIPPED) for own in RECIPES[name].parents}
    assert RECORDS[name]["parents"] == shipped


@pytest.mark.parametrize(("gained", "lost", "passes"), [(9, 11, True), (1, 7, False)])
def test_comparison_fails_only_a_loss_that_chance_does_not_explain(
    gained, lost, passes
):
    def outcomes(rights):
        counts = {"silent": 0, "alarms": 0, "marks": 0}
        return {f"page {at}": counts | {"right": own} for at, own in enumerate(rights)}

    before = outcomes([0] * gained + [1] * lost)
    after = outcomes([1] * gained + [0] * lost)
    assert all(own for _, own in verdicts(before, after)) == passes
