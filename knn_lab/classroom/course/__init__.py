"""The 20-minute course: a built-in deck, with a map before it and a recap near its end."""
