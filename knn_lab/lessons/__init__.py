"""The lessons, a folder each, and what several of them use."""
