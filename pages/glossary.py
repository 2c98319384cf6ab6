"""Every term of the course, with its formula and the step that shows it."""

import streamlit as st

from knn_lab.shell.glossary import TERMS, Term
from knn_lab.shell.menu import TITLES, page_link, run
from knn_lab.shell.text import plain


def show() -> None:
    st.title(TITLES["glossary"], anchor=False)
    wanted = st.text_input("Find a term", width=360, icon=":material/search:").strip().casefold()
    found = [
        term
        for name, term in sorted(TERMS.items(), key=lambda each: (wanted not in each[0], each[0]))
        if wanted in f"{name} {term.definition}".casefold()
    ]
    if not found:
        st.info(f"No term or definition has the words “{plain(wanted)}”.")
    with st.container(key="glossary"):
        for term in found:
            _entry(term)


def _entry(term: Term) -> None:
    route, slug = term.step.split("/")
    with st.container(border=True, gap="xsmall", height="stretch"):
        st.header(term.name, anchor=False)
        st.text(term.definition)
        if term.formula:
            st.latex(term.formula)
        if term.in_words:
            st.caption(term.in_words)
        page_link(route, f"See it in “{TITLES[route]}”", {"step": slug})


if __name__ == "__main__":
    run()
