"""k-nearest neighbors that shows its working and is honest about ties.

Read it in the order of the algorithm: `measure`, `rank`, `vote`, then `ties`.
"""

from knn_core.arrays import Bools, Floats, Ints
from knn_core.explanation import Explanation, explain
from knn_core.measure import measure
from knn_core.predict import Verdicts, classify, classify_each_k, regress, regress_each_k
from knn_core.rules import DISTANCE_TIES, VOTE_TIES, Rules

__all__ = [
    "DISTANCE_TIES",
    "VOTE_TIES",
    "Bools",
    "Explanation",
    "Floats",
    "Ints",
    "Rules",
    "Verdicts",
    "classify",
    "classify_each_k",
    "explain",
    "measure",
    "regress",
    "regress_each_k",
]
