"""Show a table that holds text from the user's file."""

from typing import Any

import pandas as pd
import streamlit as st

from knn_lab.lab.compute.export import defused


def show_table(table: pd.DataFrame, alt: str, **options: Any) -> None:
    """The table has a download button of its own, so its cells must be safe in a spreadsheet."""
    st.dataframe(defused(table), hide_index=True, placeholder="–", alt=alt, **options)
