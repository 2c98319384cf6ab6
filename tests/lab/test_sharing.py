"""A class that opens the lab together searches once."""

from datasets.builtin import REAL
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.work import Work


def study_of(data, public, **changes):
    work = Work(data, public=public)
    problem = work.problem()
    work.change(**changes)
    return work.study(problem)


def test_built_in_results_are_shared_and_an_uploads_are_not():
    data = Dataset(REAL["iris"].table, target=REAL["iris"].target)
    first = study_of(data, True)
    assert study_of(data, True) is first
    assert study_of(data, True, seed=1).plan.seed == 1
    assert study_of(data, False) is not first
