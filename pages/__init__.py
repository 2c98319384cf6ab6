"""One short file per route, each with a `show()`."""
