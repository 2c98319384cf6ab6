"""The lesson on choosing k. Its words are in steps.py."""
