"""The lesson on ties. Its words are in steps.py."""
