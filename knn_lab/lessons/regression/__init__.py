"""The lesson on regression. Its words are in steps.py."""
