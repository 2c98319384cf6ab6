"""A class that opens the lab together searches once."""

import streamlit as st

from datasets.builtin import REAL
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.plan import Plan
from knn_lab.lab.studies import study_for


def as_a_new_visitor(data, public, **choices):
    st.session_state.clear()
    return study_for(data, Plan(**choices), None, public=public)


def test_built_in_results_are_shared_and_an_uploads_are_not():
    data = Dataset(REAL["iris"].table, target=REAL["iris"].target)
    first = as_a_new_visitor(data, True)
    assert as_a_new_visitor(data, True) is first
    assert as_a_new_visitor(data, True, seed=1).plan.seed == 1
    assert as_a_new_visitor(data, False) is not first
