// The ways from the test point to two named penguins, summed with the power under the hand.
// See knn_lab/lessons/distance/penguin_boards.py.

import { changes, el, figure, setAttribute, setText } from "../../../board/js/dom.js";
import { swatch } from "../../../board/js/markers.js";
import { labelGaps, powerNow, powerSum, route, trace } from "./offsets.js";

/**
 * `distances` and `nearer` are listed by power, then rival, then cell.
 * @typedef {{across: string[][], up: string[][], distances: ArrayLike<number>,
 *   nearer: ArrayLike<number>}} Table
 * @typedef {{setting: string, power: string, powers: string[], names: string[], rows: number[],
 *   exact: Table}} Data
 */

/** @param {View} view @param {Data} data @param {Table} lookup @param {string} p @param {number} rival */
function find({ resting, cell }, data, lookup, p, rival) {
  const [table, at] = resting ? [data.exact, 0] : [lookup, cell];
  const power = data.powers.indexOf(p);
  if (at < 0 || power < 0) return undefined;
  const [across, up] = [table.across[rival], table.up[rival]];
  const i = (power * data.rows.length + rival) * across.length * up.length + at;
  return {
    across: across[at % across.length],
    up: up[Math.floor(at / across.length)],
    distance: table.distances[i],
    nearer: !!table.nearer[i],
  };
}

/** @param {string} a @param {string} b @param {string} p */
function working(a, b, p) {
  const plain = { 1: `${a} + ${b}`, 2: `√(${a}² + ${b}²)`, inf: `the larger of ${a}, ${b}` }[p];
  return plain ? [plain] : powerSum(a, b, p);
}

/** @param {AddonHost} host @returns {Addon} */
export default function ({ above, channel }) {
  const heading = el("p", { class: "hint" });
  const lines = [el("p", { class: "rival" }), el("p", { class: "rival" })];
  above.append(el("div", { class: "rivals" }, heading, ...lines));
  const newLines = lines.map(changes);
  return {
    /** @param {Data} data @param {Table} lookup */
    update(view, data, lookup) {
      const p = powerNow(channel, data);
      const { points, panel } = view.panels[0];
      setText(heading, data.names[data.powers.indexOf(p)] ?? "");
      for (const [i, row] of data.rows.entries()) {
        const found = find(view, data, lookup, p, i);
        if (!newLines[i](JSON.stringify(found), p, view.served.withheld)) continue;
        setAttribute(lines[i], "data-nearer", !!found?.nearer && !view.served.withheld);
        lines[i].replaceChildren(
          el("span", {}, swatch(panel.classes[points.y[row]]), points.names[row], " "),
          el("span", {}, ...(found ? [...working(found.across, found.up, p), " = "] : [])),
          el("b", {}, found ? figure(found.distance) : "…"),
        );
      }
    },

    /** @param {Data} data @param {Table} lookup */
    draw(pen, plot, view, data, lookup) {
      const p = powerNow(channel, data);
      const { points, panel } = view.panels[0];
      for (const row of data.rows) {
        const [from, corner, to] = route(view, row);
        const { color } = panel.classes[points.y[row]];
        trace(pen, plot, [from, corner, to], color, p === "1" ? 4 : 1.5, p !== "1");
        if (p === "2") trace(pen, plot, [from, to], color, 3);
      }
      for (const [i, row] of data.rows.entries()) {
        const found = find(view, data, lookup, p, i);
        if (found) labelGaps(pen, plot, view, found, row);
      }
    },
  };
}
