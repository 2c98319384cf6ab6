"""The end of a quiz: the score by topic, and what to do next."""

import streamlit as st

from knn_lab.quiz.sitting import Sitting, begin, leave
from knn_lab.shell.menu import TITLES, page_link
from knn_lab.shell.text import plain


def show_summary(sitting: Sitting) -> None:
    results, page = sitting.results, sitting.page
    score = f"You got {sum(results.right)} of {len(sitting.quiz)} right"
    if shown_only := page["present"] and not any(results.answers):
        score = "That was the last question"
    st.container(key="heading").header(score, anchor=False)
    if shown_only:
        st.button("New quiz", "fresh-results", on_click=leave, args=(page,))
        return
    scores, review = st.columns(2, gap="large")
    with scores:
        for topic, (right, asked) in results.by_topic().items():
            st.progress(right / asked, f"{TITLES[topic]}: {right} of {asked}")
    with review:
        with st.container(horizontal=True, key="fresh-results"):
            if results.missed:
                again = page, sitting.quiz.practice(results.missed)
                st.button("Practice what I missed", on_click=begin, args=again, type="primary")
            st.button("New quiz", on_click=leave, args=(page,))
            st.download_button(
                "Download results",
                lambda: results.csv(TITLES),
                "knn-quiz-results.csv",
                "text/csv",
                on_click="ignore",
                icon=":material/download:",
            )
        if page["present"]:
            return
        if not results.missed:
            page_link("lab", "Now try KNN on your own data", icon=":material/arrow_forward:")
        for position in results.missed:
            prompt = plain(sitting.quiz.question(position).prompt)
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.button(f"Review {position + 1}", on_click=sitting.go, args=(position,))
                st.caption(prompt)
