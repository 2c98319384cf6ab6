// The top layer: axes, a page's marks and the training points.

import { marker } from "./markers.js";

/** @typedef {import("./plot.js").Plot} Plot */

/** @param {Plot} plot @param {PointSet} points */
export const markerSize = (plot, { y }) =>
  plot.zoom * Math.min(8, Math.max(2.7, 15 / y.length ** 0.24));

/** @param {CanvasRenderingContext2D} layer @param {Plot} plot @param {PanelView} shown @param {Served} served */
export function drawScenery(layer, plot, { panel, points }, served) {
  drawAxes(layer, plot, panel);
  layer.save();
  plot.clip(layer);
  if (served.showGrid) drawGrid(layer, plot, served.grid);
  for (const mark of panel.marks) drawMark(layer, plot, mark);
  layer.restore();

  const size = markerSize(plot, points);
  Object.assign(layer, { strokeStyle: plot.paper, lineWidth: Math.max(1, size / 4.5) });
  for (let row = 0; row < points.y.length; row++) {
    const { shape, color } = panel.classes[points.y[row]];
    const [x, y] = plot.pixelOf(points, row);
    const [nearX, nearY] = plot.inside([x, y]);
    if (Math.abs(nearX - x) + Math.abs(nearY - y) > 1) continue;
    layer.beginPath();
    marker(layer, shape, x, y, size);
    layer.fillStyle = color;
    layer.fill();
    layer.stroke();
    if (points.names[row]) plot.label(layer, points.names[row], x + size * 1.5, y - size * 1.2);
  }
}

/** @param {CanvasRenderingContext2D} layer @param {Plot} plot @param {Panel} panel */
function drawAxes(layer, plot, panel) {
  const { axes, units, origin } = { origin: [0, 0], ...panel, ...plot.lens };
  const { left, top, width, height } = plot.box;
  const [x0, x1, y0, y1] = plot.window.map((edge, i) => edge - origin[i >> 1]);
  const em = plot.fontSize;
  layer.save();
  Object.assign(layer, { strokeStyle: plot.ink, fillStyle: plot.ink, globalAlpha: 0.3 });
  layer.strokeRect(left - 0.5, top - 0.5, width + 1, height + 1);
  Object.assign(layer, { globalAlpha: 0.75, textAlign: "center", textBaseline: "middle" });
  for (const [value, text] of ticks(x0 / units[0], x1 / units[0], width / em / 5)) {
    const [x] = plot.toPixel(origin[0] + value * units[0], 0);
    layer.fillRect(x - 0.5, top + height, 1, em / 4);
    const half = layer.measureText(text).width / 2;
    const nudged = Math.max(half, x);
    if (nudged - x < em && x + half < left + width + (plot.tight ? 0 : em * 0.6)) {
      layer.fillText(text, nudged, top + height + em);
    }
  }
  /** With a rim, to be legible over hatching. @param {string} text @param {number} x @param {number} y */
  const inside = (text, x, y) => {
    Object.assign(layer, { strokeStyle: plot.paper, lineWidth: 2.5 });
    layer.strokeText(text, x, y, width - em);
    layer.fillText(text, x, y, width - em);
  };
  layer.textAlign = plot.tight ? "left" : "right";
  for (const [value, text] of ticks(y0 / units[1], y1 / units[1], height / em / 3.5)) {
    const [, y] = plot.toPixel(0, origin[1] + value * units[1]);
    if (plot.tight && (y < top + em * 1.9 || y > top + height - em / 2)) continue;
    layer.fillRect(plot.tight ? left : left - em / 4, y - 0.5, em / 4, 1);
    if (plot.tight) inside(text, left + em * 0.45, y);
    else layer.fillText(text, left - em * 0.45, y, left - em * 1.6);
  }
  Object.assign(layer, { globalAlpha: 0.9, textAlign: "center" });
  layer.fillText(axes[0], left + width / 2, top + height + em * 2.3, width);
  if (plot.tight) {
    layer.textAlign = "left";
    inside(axes[1] && `↑ ${axes[1]}`, left + em * 0.3, top + em * 0.85);
  } else {
    layer.translate(em * 0.6, top + height / 2);
    if (axes[1].length > 1) layer.rotate(-Math.PI / 2);
    layer.fillText(axes[1], 0, 0, height);
  }
  layer.restore();
}

/** Round values and their labels. @param {number} low @param {number} high @param {number} most */
function ticks(low, high, most) {
  const least = (high - low) / Math.max(3.5, Math.min(most, 9));
  const power = 10 ** Math.floor(Math.log10(least));
  const steps = [0.5, 1, 2, 5, 10].map((times) => times * power);
  const roomy = steps.findIndex((each) => each >= least);
  const lone = Math.floor(high / steps[roomy]) <= Math.ceil(low / steps[roomy]);
  const step = steps[lone ? roomy - 1 : roomy]; // a single tick would give no scale
  const notation = step >= 1000 && Math.max(-low, high) >= 10_000 ? "compact" : "standard";
  const format = new Intl.NumberFormat("en-US", { notation, maximumSignificantDigits: 12 });
  const first = Math.ceil(low / step - 1e-9);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, i) => {
    const value = (first + i) * step + 0;
    return /** @type {[number, string]} */ ([value, format.format(value).replace("-", "−")]);
  });
}

/** @param {CanvasRenderingContext2D} layer @param {Plot} plot @param {Grid} grid */
function drawGrid(layer, plot, { xs, ys }) {
  const { left, top, width, height } = plot.box;
  if (width / xs.length < 9 || height / ys.length < 9) return;
  Object.assign(layer, { fillStyle: plot.ink, globalAlpha: 0.08 });
  for (const x of xs) layer.fillRect(plot.toPixel(x, 0)[0] - 0.5, top, 1, height);
  for (const y of ys) layer.fillRect(left, plot.toPixel(0, y)[1] - 0.5, width, 1);
  layer.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} layer @param {Plot} plot @param {Mark} mark */
export function drawMark(layer, plot, { path, text, color, width, dashed }) {
  Object.assign(layer, { strokeStyle: color || plot.ink, lineWidth: width * plot.zoom });
  layer.setLineDash(dashed ? [6 * plot.zoom, 6 * plot.zoom] : []);
  layer.beginPath();
  path.forEach((at, i) => {
    if (at) layer[path[i - 1] ? "lineTo" : "moveTo"](...plot.toPixel(...at));
  });
  layer.stroke();
  layer.setLineDash([]);
  if (text && path[0]) plot.label(layer, text, ...plot.toPixel(...path[0]));
}
