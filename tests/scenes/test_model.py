import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from sklearn.preprocessing import RobustScaler

from knn_lab.scenes.model import stretches

VALUES = st.sampled_from([0, 1e-17, 0.1, 0.3]) | st.floats(-1e13, 1e13)


@given(arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=12), elements=VALUES))
def test_the_robust_stretch_is_exactly_scikit_learns(X):
    np.testing.assert_array_equal(stretches(X, "robust"), 1 / RobustScaler().fit(X).scale_)
