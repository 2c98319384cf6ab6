"""The computations behind the lesson on ties."""
