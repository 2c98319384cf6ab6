"""Step 2: which rows train, which validate, and which are kept for the test."""

from html import escape

import streamlit as st

from datasets.reading.spelling import quoted
from knn_lab.lab import uploads
from knn_lab.lab.analysis import Analysis
from knn_lab.lab.compute import markup, summary
from knn_lab.lab.compute.plan import FOLDS
from knn_lab.lab.compute.study import Study
from knn_lab.lab.source import files
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.shell.score_colors import HELD_OUT, TRAINING, VALIDATED

VALIDATION = {True: f"{FOLDS} folds, each in turn", False: "One validation set"}


def show(analysis: Analysis) -> None:
    page, study = analysis.page, analysis.study
    st.markdown(
        "**Split the rows.** The test set is put away now, so that it can judge your choices "
        "fairly at the end. Validation rows help you make those choices."
    )
    with st.container(gap="xsmall"):
        if study:
            st.html(_diagram(study))
            st.html(markup.bullets([summary.split_sizes(study), *study.notes]))
    how = study.problem.split if study else "random"
    first, second, third = st.columns(3, gap="large")
    with first:
        share = round(100 * study.split.share) if study else page["test"] or 20
        title = "Validation share" if page["testfile"] else "Test share"
        unused = bool(page["testfile"]) and page["folds"]
        st.slider(title, 10, 50, step=5, format="%d%%", disabled=unused, **page.bind("test", share))
        st.radio(
            "Validate on", VALIDATION, format_func=VALIDATION.__getitem__, **page.bind("folds")
        )
    with second:
        if how != "time":
            st.number_input(
                "Seed", 0, MAX_SEED, help="Another seed draws other rows.", **page.bind("seed")
            )
        if how != "time" and not (study and study.problem.regression):
            same = "Each class gets the same share of test rows."
            st.toggle("Stratified", help=same, **page.bind("stratified"))
        if how == "random":
            copies = "Otherwise a test row can be predicted from its own copy."
            st.toggle("Keep copies together", help=copies, **page.bind("copies"))
    with third:
        _test_file(analysis)


def _test_file(analysis: Analysis) -> None:
    page, mine = analysis.page, files()
    if in_use := mine.test_file_in_use(page):
        lines = [f"The test set is {quoted(in_use.file.name)}.", *in_use.data.notes]
        st.html(markup.bullets(lines))
    else:
        uploads.uploader(
            "Or use a separate test file",
            "test",
            lambda name, content: mine.receive(page, name, content, is_test_file=True),
        )
    if page["testfile"]:
        st.button("Stop using the test file", on_click=page.setter(testfile=""))


def _diagram(study: Study) -> str:
    """A bar for each round of validation, to scale."""
    split, bars, before = study.split, "", 0
    for known, asked in split.folds:
        forward = study.problem.split == "time" or len(split.folds) == 1
        first = len(known) if forward else before
        parts = (
            (first, TRAINING),
            (len(asked), VALIDATED),
            (len(known) - first, TRAINING),
            (len(split.train) - len(known) - len(asked), "transparent"),
            (len(split.test), HELD_OUT),
        )
        before += len(asked)
        spans = (f'<i style="flex:{size};background:{color}"></i>' for size, color in parts if size)
        bars += f"<div>{''.join(spans)}</div>"
    names = {"Training": TRAINING, "Validation": VALIDATED, "Test": HELD_OUT}
    key = "".join(
        f'<span><i style="background:{color}"></i>{name}</span>' for name, color in names.items()
    )
    words = escape(summary.split_sizes(study))
    return f'<div class="lab-split" role="img" aria-label="{words}"><p>{key}</p>{bars}</div>'
