// Look up the way from the test point to the first training point by their offset.
// See knn_lab/lessons/distance/ruler_boards.py.

import { el } from "../../../board/js/dom.js";
import { drawMark } from "../../../board/js/scenery.js";

/**
 * Lengths are listed by power, then gap up, then gap across. `steep` is 1 where up is the larger.
 * @typedef {{across: string[], up: string[], acrossTerms: string[][], upTerms: string[][],
 *   direct: ArrayLike<number>, detour: ArrayLike<number>, steep: ArrayLike<number>}} Table
 * @typedef {{setting: string, power: string, powers: string[], exact: Table, colors: string[]}} Data
 * @typedef {{p: string, across: string, up: string, terms: string[], direct: number,
 *   detour: number, steep: number}} Entry
 */

/**
 * Undefined while either point is off the grid and Python has not answered for it.
 * @param {View} view @param {Data} data @param {Table} table @param {string} p
 * @returns {Entry | undefined}
 */
export function between({ served, panels: [{ points, panel }], x, y, resting }, data, table, p) {
  const steps = (/** @type {number[]} */ values, /** @type {number[]} */ ...ends) => {
    const [from, to] = ends.map((end) => values.indexOf(end));
    return from < 0 || to < 0 ? -1 : Math.abs(to - from);
  };
  const known = resting && points === panel.points;
  const { xs, ys } = served.grid;
  const [i, j] = known ? [0, 0] : [steps(xs, x, points.X[0]), steps(ys, y, points.X[1])];
  const power = data.powers.indexOf(p);
  if (i < 0 || j < 0 || power < 0) return undefined;
  const { across, up, acrossTerms, upTerms, direct, detour, steep } = known ? data.exact : table;
  const offset = j * across.length + i;
  const at = power * up.length * across.length + offset;
  return {
    p,
    across: across[i],
    up: up[j],
    terms: [acrossTerms[power][i], upTerms[power][j]],
    direct: direct[at],
    detour: detour[at],
    steep: steep[offset],
  };
}

/** The power under the hand. @param {import("../../../board/js/channel.js").Channel} channel @param {{setting: string, power: string}} data */
export const powerNow = (channel, { setting, power }) => channel.value(setting) ?? power;

/** The Minkowski sum of two gaps, typeset. @param {string} a @param {string} b @param {string} p */
export function powerSum(a, b, p) {
  const up = (/** @type {string} */ text) => el("sup", {}, text);
  return [`(${a}`, up(p), ` + ${b}`, up(p), ")", up(`1/${p}`)];
}

/** The test point, the corner, and a training point. @param {View} view @returns {Pair[]} */
export function route({ x, y, panels: [{ points }] }, row = 0) {
  return [
    [x, y],
    [points.X[2 * row], y],
    [points.X[2 * row], points.X[2 * row + 1]],
  ];
}

/**
 * @param {CanvasRenderingContext2D} pen @param {import("../../../board/js/plot.js").Plot} plot
 * @param {Pair[]} path @param {string} color @param {number} width
 */
export function trace(pen, plot, path, color, width, dashed = false) {
  drawMark(pen, plot, { path, color, width, dashed, text: "" });
}

/**
 * Write the two gaps outside the corner.
 * @param {CanvasRenderingContext2D} pen @param {import("../../../board/js/plot.js").Plot} plot
 * @param {View} view @param {{across: string, up: string}} gaps
 */
export function labelGaps(pen, plot, view, { across, up }, row = 0) {
  const [[x0, y0], , [x1, y1]] = route(view, row).map((at) => plot.toPixel(...at));
  const em = plot.fontSize;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  if (x0 !== x1) plot.label(pen, across, (x0 + x1) / 2, y0 + (y1 > y0 ? -1.3 : 1.3) * em);
  // A point's name is on its upper right, so a short gap is written under the point.
  const level = Math.abs(y1 - y0) < 3 * em ? Math.max(y0, y1) + 0.8 * em : (y0 + y1) / 2;
  if (y0 !== y1) plot.label(pen, up, x1 + (x1 < x0 ? -1.6 : 1.6) * em, level);
}
