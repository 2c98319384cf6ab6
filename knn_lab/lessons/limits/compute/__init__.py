"""The computations behind the lesson on where KNN struggles."""
