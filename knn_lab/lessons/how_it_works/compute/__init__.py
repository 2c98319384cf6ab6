"""What the lesson on how KNN decides works out."""
