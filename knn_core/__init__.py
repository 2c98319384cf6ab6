"""k-nearest neighbors that shows its working and is honest about ties.

Read it in the order of the algorithm: `measuring`, `ranking`, `voting`, then `ties`.
"""

from knn_core.arrays import Bools, Floats, Ints
from knn_core.explanation import Explanation, Round, explain
from knn_core.measuring import measure
from knn_core.predict import Verdicts, classify, classify_each_k, regress, regress_each_k
from knn_core.ranking import Neighbors, rank
from knn_core.rules import DEFAULT_RULES, DISTANCE_TIES, VOTE_TIES, Rules
from knn_core.search import find_neighbors
from knn_core.voting import ABSTAIN, Votes, average, vote

__all__ = [
    "ABSTAIN",
    "DEFAULT_RULES",
    "DISTANCE_TIES",
    "VOTE_TIES",
    "Bools",
    "Explanation",
    "Floats",
    "Ints",
    "Neighbors",
    "Round",
    "Rules",
    "Verdicts",
    "Votes",
    "average",
    "classify",
    "classify_each_k",
    "explain",
    "find_neighbors",
    "measure",
    "rank",
    "regress",
    "regress_each_k",
    "vote",
]
