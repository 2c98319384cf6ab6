"""KNN Lab. Start it with `streamlit run app.py`."""

import sys

import streamlit as st

NEEDED = (3, 15)

if sys.version_info < NEEDED:
    st.error(
        "KNN Lab needs Python 3.15 or later; on Streamlit Community Cloud, deploy the app again "
        "and choose that version under Advanced settings."
    )
else:
    from knn_lab.shell.menu import run  # an older Python cannot even read the package

    run()
