import re

from knn_lab.classroom.course.chapters import CHAPTERS
from knn_lab.classroom.course.page import course_stops
from knn_lab.classroom.course.recap import CARDS
from knn_lab.lessons.stop import StepStop
from knn_lab.shell.glossary import TERMS
from knn_lab.shell.prose import marked_up
from tests.lessons.test_words import words_of

# The words that an exam uses, by the stop that introduces them.
INTRODUCES = {
    1: "supervised learning, label, training set",
    2: "feature, test point",
    3: "k, euclidean distance, lazy learning, non-parametric",
    4: "decision region, decision boundary, voronoi cell",
    5: "vote share",
    6: "validation set, test set",
    7: "overfitting, underfitting, bias, variance, hyperparameter",
    8: "cross-validation, confusion matrix, recall",
    9: "standardization, min-max scaling, data leakage",
    10: "manhattan distance, minkowski distance, weighting",
    11: "distance tie, voting tie",
    12: "curse of dimensionality",
    13: "regression",
}


def said_in(chapter):
    steps = (StepStop.named(key).step for key in chapter.steps)
    return " ".join(text for step in steps for text in words_of(step).values()).lower()


def test_each_term_is_marked_at_its_stop_and_not_used_before():
    said = [said_in(chapter) for chapter in CHAPTERS]
    for number, terms in INTRODUCES.items():
        for term in terms.split(", "):
            assert term in TERMS
            assert re.search(rf"[\[|]{term}]]", said[number - 1]), (number, term)
            assert not re.search(rf"\b{term}\b", " ".join(said[: number - 1])), (number, term)


def test_at_least_four_stops_set_a_goal():
    goals = [any(StepStop.named(key).step.goal for key in each.steps) for each in CHAPTERS]
    assert len(goals) == 14
    assert sum(goals) >= 4


def test_links_to_the_course_keep_their_names():
    assert " ".join(course_stops()) == (
        "digit penguin ring paint flip piles overfitting lock_in grams as_knn_sees ruler "
        "near_votes last_place tied_vote four_features dimensions penguin_mass recap "
        "question_1 question_2 question_3 question_4 question_5"
    )


def test_the_recap_uses_only_the_glossarys_terms():
    assert not [text for _, text, _ in CARDS if "[[" in marked_up(text)]
