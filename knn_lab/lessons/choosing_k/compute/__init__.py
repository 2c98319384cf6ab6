"""The computations behind the lesson on choosing k."""
