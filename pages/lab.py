"""The lab: the whole KNN workflow, on real data or on the visitor's own file."""

import streamlit as st

from knn_lab.lab.compute.markup import STYLE
from knn_lab.lab.source import choose_table
from knn_lab.lab.steps import four_steps, open_lab
from knn_lab.shell.header import header
from knn_lab.shell.menu import run

INVITATION = (
    "Try real data, or upload a table of your own. Only this tab sees it, and it is never saved."
)
SEND_AGAIN = (
    "**Send the file again.** The server keeps a file only while its tab stays connected, and a "
    "link never carries one. The choices are kept, and will apply when the same file arrives."
)


def show() -> None:
    page = open_lab()
    st.html(f"<style>{STYLE}</style>")
    with header(page, presentable=False):
        st.title("Lab", anchor=False, width="content")
        st.caption(INVITATION, width="stretch")
    if data := choose_table(page):
        four_steps(page, data)
    else:
        st.info(SEND_AGAIN, icon=":material/upload_file:")


if __name__ == "__main__":
    run()
