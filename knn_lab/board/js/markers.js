// The class shapes, named as in palette.py, for the canvas and for the page.

/** @param {number} corners @param {number[]} radii @param {number} turn of a full circle */
const ring = (corners, radii, turn = 0) =>
  Array.from({ length: corners }, (_, i) => {
    const angle = 2 * Math.PI * (i / corners + turn);
    return [Math.sin(angle), -Math.cos(angle)].map((part) => part * radii[i % radii.length]);
  });

/** @param {number} turn */
const cross = (turn) => {
  const [inner, before, after] = [
    ring(4, [0.6], turn - 0.125),
    ...[-0.055, 0.055].map((by) => ring(4, [1.22], turn + by)),
  ];
  return inner.flatMap((corner, i) => [corner, before[i], after[i]]);
};

/** @type {Record<string, number[][]>} */
const CORNERS = {
  "triangle-up": ring(3, [1.4]),
  square: ring(4, [1.27], 1 / 8),
  diamond: ring(4, [1.3]),
  star: ring(10, [1.55, 0.7]),
  "triangle-down": ring(3, [1.4], 1 / 2),
  cross: cross(0),
  x: cross(1 / 8),
  pentagon: ring(5, [1.18]),
  hexagon: ring(6, [1.12]),
};

/**
 * Add a marker to a path.
 * @param {CanvasPath} path @param {string} shape @param {number} x @param {number} y @param {number} size
 */
export function marker(path, shape, x, y, size) {
  const corners = CORNERS[shape];
  if (!corners) {
    path.moveTo(x + size, y);
    path.arc(x, y, size, 0, 2 * Math.PI);
    return;
  }
  path.moveTo(x + corners[0][0] * size, y + corners[0][1] * size);
  for (const [right, down] of corners) path.lineTo(x + right * size, y + down * size);
  path.closePath();
}

/** A marker to set in text. @param {ClassStyle} style */
export function swatch({ shape, color }) {
  const element = document.createElement("span");
  const corners = CORNERS[shape]?.map((corner) => corner.map((at) => `${50 + at * 32}%`).join(" "));
  element.className = "swatch";
  element.style.background = color;
  element.style.clipPath = corners ? `polygon(${corners})` : "circle(34%)";
  return element;
}
