"""The lesson on where KNN struggles. Its words are in steps.py."""
