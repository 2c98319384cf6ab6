"""The playground: its screen, its panels, and its scenes as stops in a deck."""
