"""Decks, the live room, homework and printing."""
