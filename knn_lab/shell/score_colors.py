"""A score's color says which rows it was measured on, on every page."""

from knn_lab.shell.palette import GREEN, PINK, PURPLE

TRAINING = PINK
VALIDATED = GREEN  # by cross-validation, of which leave-one-out is a kind
HELD_OUT = PURPLE
