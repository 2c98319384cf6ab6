"""The lesson on how KNN decides. Its words are in steps.py."""
