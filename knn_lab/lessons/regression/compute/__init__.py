"""The computations behind the lesson on regression."""
