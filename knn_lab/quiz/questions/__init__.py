"""Quiz questions, generated from a seed and keyed by knn_core."""
