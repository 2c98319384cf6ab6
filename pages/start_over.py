"""Erase what this browser has kept, for the next person at a shared computer."""

import streamlit as st

from knn_lab.shell import record
from knn_lab.shell.menu import TITLES, page_link, run


def show() -> None:
    st.title(TITLES["start_over"], anchor=False)
    with st.container(width=640):
        st.markdown(
            "This browser keeps your playground, your guesses and ticks, your quiz and homework "
            "answers, and your choices in the lab. On a shared computer, erase them before you "
            "leave, and then close the tab. This cannot be undone."
        )
        st.caption(
            "If you teach from this browser, its homework key and its live classes go too. "
            "Save your grading links and each class's summary first."
        )
        if st.button("Erase my work", on_click=record.erase, icon=":material/delete:"):
            st.success("Your work has been erased from this browser.")
        page_link("playground", "Go to the playground", icon=":material/arrow_forward:")


if __name__ == "__main__":
    run()
