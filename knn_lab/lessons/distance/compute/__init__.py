"""The computations behind the lesson on distance and weights."""
