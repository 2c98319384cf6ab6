"""The whole course on one page, which also prints on one."""

from collections.abc import Callable

import streamlit as st

from knn_lab.lessons.how_it_works.compute.from_scratch import FILE_NAME, notebook
from knn_lab.shell import address
from knn_lab.shell.glossary import TERMS
from knn_lab.shell.prose import say
from knn_lab.shell.state import PageState, open_page

# A heading, its sentences, and the term whose formula goes with them.
CARDS = (
    (
        "How KNN predicts",
        "Measure the distance from the [[test point]] to every point in the [[training set]]. "
        "Take the k nearest, and let them vote. Nothing is worked out beforehand, so KNN is "
        "[[lazy|lazy learning]], and it never boils its examples down to a formula, so it is "
        "[[non-parametric]].",
        "euclidean distance",
    ),
    (
        "What the votes say",
        "The class with the most votes wins, and its [[vote share]] estimates its probability. "
        "The winner changes at the [[decision boundary]]. For [[regression]], average the "
        "neighbors' numbers instead.",
        "vote share",
    ),
    (
        "Small k and large k",
        "k is a [[hyperparameter]]: you choose it. A small k copies noise, which is "
        "[[overfitting]] (high [[variance]]). A large k smooths the pattern away, which is "
        "[[underfitting]] (high [[bias]]).",
        "",
    ),
    (
        "An honest score",
        "Choose k on a [[validation set]] or by [[cross-validation]], and then open the "
        "[[test set]] once. Accuracy can hide a class that is often missed, so read the "
        "[[confusion matrix]] and each class's [[recall]].",
        "",
    ),
    (
        "Scale the features",
        "A feature whose values lie far apart drowns out the others. Use [[standardization]] or "
        "[[min-max scaling]], worked out from the training set alone, to avoid [[data leakage]].",
        "standardization",
    ),
    (
        "Other rulers, and weights",
        "The [[Minkowski distance]] raises each gap to a power p. It is the [[Manhattan distance]] "
        "at p = 1 and the [[Euclidean distance]] at p = 2. [[Weighting]] by 1/d gives near "
        "neighbors more say.",
        "minkowski distance",
    ),
    (
        "Ties",
        "In a [[distance tie]], several points are equally far for the last place. In a "
        "[[voting tie]], classes have equal votes. With two classes and no weighting, an "
        "odd k prevents a tied vote, but never a distance tie.",
        "",
    ),
    (
        "When to use KNN",
        "It is simple, fits any shape of boundary, and learns a new example at once. But it "
        "must keep and search all its data, and with many features all points are about equally "
        "far: the [[curse of dimensionality]].",
        "",
    ),
)


class Recap:
    """A stop with nothing to answer."""

    key = "course/recap"
    title = "The recap"

    def open(self, fixed: address.Params) -> PageState:
        return open_page(self.key, fixed=fixed)

    def question(self, page: PageState) -> str:
        return "k-nearest neighbors on one page"

    def forward(self, page: PageState) -> None:
        return None

    backward = forward

    def show(self, page: PageState, next_button: Callable[[], None]) -> None:
        if not page["present"]:
            with st.container(horizontal=True, vertical_alignment="center", key="asked"):
                st.header(self.question(page), anchor=False)
                _buttons(next_button)
        with st.container(key="recap"):
            for number, (heading, sentences, term) in enumerate(CARDS):
                with st.container(border=True, gap="xxsmall", height="stretch"):
                    st.subheader(heading, anchor=False)
                    say(sentences, f"recap-{number}")
                    if term:
                        st.latex(TERMS[term].formula)
                        st.caption(TERMS[term].in_words)


def _buttons(next_button: Callable[[], None]) -> None:
    with st.container(
        horizontal=True, vertical_alignment="center", width="content", key="unprinted"
    ):
        st.button("Print", "print", icon=":material/print:", type="tertiary")
        st.download_button(
            "Write KNN yourself, in a notebook",
            notebook,
            FILE_NAME,
            on_click="ignore",
            icon=":material/code:",
            type="tertiary",
        )
        with st.container(width="content"):
            next_button()
