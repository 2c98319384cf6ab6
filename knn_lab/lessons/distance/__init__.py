"""The lesson on distance and weights. Its words are in steps.py."""
