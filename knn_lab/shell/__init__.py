"""What every page shares: the menu, a visitor's state, sharing, charts and the palette."""
