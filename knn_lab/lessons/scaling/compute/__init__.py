"""The computations behind the lesson on scaling."""
