"""One split, one cross-validation, one rule for the best k and one writer of scikit-learn code."""
