"""The lab: the whole KNN workflow on one table. `run_lab` runs it without the page."""

lazy from knn_lab.lab.compute.summary import run_lab

__all__ = ["run_lab"]
