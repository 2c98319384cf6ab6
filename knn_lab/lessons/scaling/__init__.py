"""The lesson on scaling. Its words are in steps.py."""
