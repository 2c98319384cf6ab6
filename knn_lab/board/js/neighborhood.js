// The middle layer: what follows the test point.

import { markerSize } from "./scenery.js";

/** @typedef {import("./plot.js").Plot} Plot */

/** @param {CanvasRenderingContext2D} layer @param {Plot} plot @param {PanelView} shown @param {View} view */
export function drawNeighborhood(layer, plot, { panel, points, answer }, view) {
  if (!answer || !panel.rules) return;
  const { outline, weighted } = panel.rules;
  const edge = [points.X[2 * answer.reach] - view.x, points.X[2 * answer.reach + 1] - view.y];
  const scale = scaleThrough(outline, edge);
  layer.beginPath();
  for (let i = 0; i < outline.length; i += 2) {
    layer.lineTo(...plot.toPixel(view.x + scale * outline[i], view.y + scale * outline[i + 1]));
  }
  layer.closePath();
  Object.assign(layer, { fillStyle: plot.paper, globalAlpha: 0.22 });
  layer.fill();
  Object.assign(layer, { strokeStyle: plot.ink, globalAlpha: 0.7, lineWidth: 1.4 * plot.zoom });
  layer.stroke();

  layer.globalAlpha = 1;
  const from = plot.toPixel(view.x, view.y);
  for (const { row, weight } of answer.lines) {
    const to = plot.pixelOf(points, row);
    layer.strokeStyle = panel.classes[points.y[row]].color;
    layer.lineWidth = plot.zoom * (weighted ? 0.9 + 4.6 * weight : 2);
    layer.beginPath();
    layer.moveTo(...from);
    layer.lineTo(...to);
    layer.stroke();
    halo(layer, plot, points, row, layer.strokeStyle, 0.28);
  }
}

/**
 * A disc behind a training point.
 * @param {CanvasRenderingContext2D} layer @param {Plot} plot @param {PointSet} points
 * @param {number} row @param {string} color @param {number} opacity
 */
export function halo(layer, plot, points, row, color, opacity) {
  layer.beginPath();
  layer.arc(...plot.pixelOf(points, row), markerSize(plot, points) * 1.4 + 3, 0, 2 * Math.PI);
  Object.assign(layer, { fillStyle: color, globalAlpha: opacity });
  layer.fill();
  layer.globalAlpha = 1;
}

/**
 * How much to enlarge Python's outline so that it passes through the neighbor that Python named.
 * @param {Float32Array} outline counterclockwise around the origin @param {number[]} through
 */
function scaleThrough(outline, [x, y]) {
  for (let i = 0; i < outline.length; i += 2) {
    const [ax, ay] = [outline[i], outline[i + 1]];
    const [bx, by] = [outline[(i + 2) % outline.length], outline[(i + 3) % outline.length]];
    const [pastA, beforeB] = [ax * y - ay * x, x * by - y * bx];
    if (pastA >= 0 && beforeB >= 0) return (pastA + beforeB) / (ax * by - ay * bx);
  }
  return 0;
}
