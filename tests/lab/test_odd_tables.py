from dataclasses import replace

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from knn_lab.lab.compute import scoring
from knn_lab.lab.compute.cases import examine, typical_row
from knn_lab.lab.compute.dataset import Dataset, compact
from knn_lab.lab.compute.export import predictions_csv
from knn_lab.lab.compute.looks import with_look
from knn_lab.lab.compute.notebook import notebook
from knn_lab.lab.compute.plan import Plan, Role
from knn_lab.lab.compute.plane import as_points, plane
from knn_lab.lab.compute.report import report
from knn_lab.lab.compute.study import run
from knn_lab.scenes.model import SCALERS

POOLS = [
    [0, 1],
    [-120, 3, 127],
    [0.5, 1e-9, 9e49, np.nan],
    [2.5, np.nan, np.nan, np.nan],
    ["a", "b", "c", None],
    ["a"] * 9 + ["b"],
    list(range(40)),
]
EXPLAINED = ("same value", "must repeat", "with a target", "No feature", "Too few dates")


@given(
    st.lists(st.sampled_from(POOLS), min_size=2, max_size=4),
    st.integers(3, 40),
    st.integers(0, 999),
    st.sampled_from(list(SCALERS)),
    st.sampled_from([None, 1, 99]),
    st.sampled_from([0.1, 0.5]),
)
def test_any_small_table_gets_a_result_or_an_explanation(pools, rows, seed, scaler, best, share):
    rng = np.random.default_rng(seed)
    columns = {
        f"c{at}": pd.Series(pool).sample(rows, replace=True, random_state=rng, ignore_index=True)
        for at, pool in enumerate(pools)
    }
    data = Dataset(compact(pd.DataFrame(columns)))
    try:
        plan = Plan(
            None, keep_best=best, scaler=scaler, test_share=share, seed=seed, folds=seed % 3 > 0
        )
        if seed % 2:
            plan = replace(plan, roles=(("c0", [Role.GROUP, Role.TIME][seed % 4 // 2]),))
        study, refusal = run(data, plan), ""
    except ValueError as error:
        refusal = str(error)
    if refusal:
        assert any(cause in refusal for cause in EXPLAINED)
        return

    problem = study.problem
    assert sorted([*study.split.train, *study.split.test]) == problem.rows.tolist()
    assert study.ranking.between(0, 1).all()
    score = (
        scoring.regression_scores(study).rmse
        if problem.regression
        else scoring.class_scores(study).accuracy
    )
    assert np.isfinite(score)
    assert len(examine(study, typical_row(study)).neighbors) == study.rules.k
    seen = plane(study, (problem.features[0], problem.features[-1]), 10)
    assert len(as_points(study, seen)) <= 10
    assert predictions_csv(study).count(b"\n") == len(study.truth) + 1
    assert b"make_pipeline" in notebook(study)
    assert b"</html>" in report(study, "odd", with_look([], study)[0])
