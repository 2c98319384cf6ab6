"""The part of the plane that each training point is nearest to."""

import numpy as np
lazy from scipy.spatial import Voronoi

from datasets.points import Points
from knn_lab.scenes.caching import shared_cache


@shared_cache(2)
def voronoi_cells(points: Points) -> list[list[list[float]]]:
    """A closed outline for each row. Identical points share a cell."""
    distinct, place = np.unique(points.X, axis=0, return_inverse=True)
    left, right, bottom, top = points.window
    middle = np.array([left + right, bottom + top]) / 2
    # Four points far outside the window close the outer cells, and change nothing inside it.
    fence = middle + 3 * (right - left + top - bottom) * np.array(
        [(1, 0), (0, 1), (-1, 0), (0, -1)]
    )
    diagram = Voronoi(np.vstack([distinct, fence]))
    corners = (diagram.regions[diagram.point_region[row]] for row in place)
    return [diagram.vertices[[*each, each[0]]].round(2).tolist() for each in corners]
