"""A question's picture as SVG. Classes differ in shape, so it survives a photocopier."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

import numpy as np

from datasets.points import Window
from knn_lab.quiz.questions.question import Picture, Stroke
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.model import Model
from knn_lab.shell import palette
from knn_lab.shell.palette import Style

LEFT, TOP, WIDTH, HEIGHT = 44, 30, 320, 240
_FRAME = f"M{LEFT} {TOP}h{WIDTH}v{HEIGHT}H{LEFT}Z"

# Around the origin, and named as in the palette.
_SHAPES = {
    "circle": "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "triangle-up": "M0-7L6 3.5H-6Z",
    "square": "M-4.5-4.5h9v9h-9Z",
}

Styles = Sequence[Style]


def svgs(picture: Picture) -> list[str]:
    """One per map, or just one."""
    model = picture.scene.model
    styles = palette.styles(model.points.classes)
    if not picture.maps:
        shaded = picture.verdict and not picture.test_point
        under = "".join(_regions(model, styles)) if shaded else ""
        return [_svg(picture, styles, _legend(model, styles), under)]
    return [
        _svg(picture, styles, _text(LEFT, 20, title, 'font-size="22"'), regions)
        for title, k in picture.maps
        for regions in ["".join(_regions(model.with_rules(k=k), styles))]
    ]


def _svg(picture: Picture, styles: Styles, heading: str, under: str) -> str:
    parts = (heading, under, *_axes(picture), *_strokes(picture, styles), *_points(picture, styles))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="376" height="308" viewBox="0 0 376 308" '
        f'role="img" aria-label="{escape(picture.alt)}" font-family="sans-serif" font-size="13">'
        f'<rect width="376" height="308" fill="#fff"/>{"".join(parts)}</svg>'
    )


def _pixel(window: Window, x: float, y: float) -> tuple[float, float]:
    across = (x - window.left) / (window.right - window.left)
    down = (window.top - y) / (window.top - window.bottom)
    return round(LEFT + across * WIDTH, 1), round(TOP + down * HEIGHT, 1)


def _text(x: float, y: float, words: str, more: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {more}>{escape(words)}</text>'


def _marker(x: float, y: float, style: Style) -> str:
    color, shape = style
    return f'<path transform="translate({x:g} {y:g})" d="{_SHAPES[shape]}" fill="{color}"/>'


def _legend(model: Model, styles: Styles) -> str:
    return "".join(
        _marker(LEFT + 6 + 100 * c, 14, styles[c]) + _text(LEFT + 16 + 100 * c, 18, name)
        for c, name in enumerate(model.points.classes)
    )


def _axes(picture: Picture) -> Iterator[str]:
    points = picture.scene.points
    window, middle = points.window, 'text-anchor="middle"'
    yield f'<path d="{_FRAME}" fill="none" stroke="#777"/>'
    if not picture.grid:
        return
    lattice = lattice_over(window, picture.grid)
    for x in (x for x in lattice.x.values if window.left <= x <= window.right):
        at, _ = _pixel(window, x, 0)
        yield f'<path d="M{at} {TOP}v{HEIGHT}" stroke="#ccc"/>'
        yield _text(at, TOP + HEIGHT + 16, f"{x:g}", middle)
    for y in (y for y in lattice.y.values if window.bottom <= y <= window.top):
        _, at = _pixel(window, 0, y)
        yield f'<path d="M{LEFT} {at}h{WIDTH}" stroke="#ccc"/>'
        yield _text(LEFT - 6, at + 4, f"{y:g}", 'text-anchor="end"')
    yield _text(LEFT + WIDTH / 2, TOP + HEIGHT + 33, points.axes[0], middle)
    yield _text(-TOP - HEIGHT / 2, 12, points.axes[1], f'{middle} transform="rotate(-90)"')


def _regions(model: Model, styles: Styles) -> Iterator[str]:
    """Every other class is shaded, so that two classes differ in gray too."""
    window = model.points.window
    lattice = lattice_over(window)
    xs, ys = lattice.x.values, lattice.y.values
    winners = model.each_k(lattice.positions, [model.rules.k]).winners.reshape(len(ys), len(xs))
    for c in range(1, len(styles), 2):
        runs = []
        for y, row in zip(ys, winners == c, strict=True):
            for won, group in groupby(range(len(xs)), row.__getitem__):
                if won:
                    columns = list(group)
                    left, top = _pixel(window, xs[columns[0]], y)
                    runs.append(f"M{left:g} {top:g}H{_pixel(window, xs[columns[-1]], y)[0]:g}")
        yield (
            f'<path d="{"".join(runs)}" stroke="{styles[c].color}" stroke-linecap="square" '
            f'stroke-width="{HEIGHT / (len(ys) - 1) + 0.2:.2f}" opacity=".3"/>'
        )


def _strokes(picture: Picture, styles: Styles) -> Iterator[str]:
    scene = picture.scene
    points = scene.points
    voting = picture.verdict and picture.test_point
    voters = scene.model.explain(scene.query).neighbors.tolist() if voting else []
    lines = [Stroke((scene.query, tuple(points.X[r])), of_class=points.y[r]) for r in voters]
    yield f'<clipPath id="plot"><path d="{_FRAME}"/></clipPath>'
    for stroke in (*lines, *picture.strokes):
        pixels = [_pixel(points.window, x, y) for x, y in stroke.path]
        color = "#000" if stroke.of_class is None else styles[stroke.of_class].color
        yield (
            f'<polyline points="{" ".join(f"{n:g}" for n in np.ravel(pixels))}" fill="none" '
            f'stroke="{color}" stroke-width="1.5" stroke-dasharray="{5 * stroke.dashed}" '
            'clip-path="url(#plot)"/>'
        )
        if stroke.text:
            yield _text(*pixels[0], stroke.text, 'font-weight="bold"')


def _points(picture: Picture, styles: Styles) -> Iterator[str]:
    points = picture.scene.points
    for row, (at, c) in enumerate(zip(points.X, points.y, strict=True)):
        x, y = _pixel(points.window, *at)
        yield _marker(x, y, styles[c])
        if points.names:
            yield _text(x + 7, y - 6, points.names[row], 'font-weight="bold"')
    if picture.test_point:
        x, y = _pixel(points.window, *picture.scene.query)
        yield f'<circle cx="{x}" cy="{y}" r="8" fill="#fff" stroke="#000" stroke-width="2"/>'
        yield _text(x, y + 4, "?", 'text-anchor="middle" font-size="11" font-weight="bold"')
