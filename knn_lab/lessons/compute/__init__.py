"""The computations that several lessons use."""
