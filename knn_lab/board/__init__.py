"""The board: one component that every page configures with data."""

# Lazy, so that the worker can import `blobs` without loading Streamlit.
lazy from knn_lab.board.component import board
lazy from knn_lab.board.spec import Addon, Board, Mark, Panel, Slider

__all__ = ["Addon", "Board", "Mark", "Panel", "Slider", "board"]
