"""A live class: a deck on the projector, and a room of phones that follow it."""
