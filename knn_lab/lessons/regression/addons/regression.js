// Regression along one feature: the neighbors, their average, and the curve that it traces.

import { el, setAttribute, setText } from "../../../board/js/dom.js";
import { halo } from "../../../board/js/neighborhood.js";

const MAX_TERMS = 6; // in the written-out average
const MAX_STICKS = 15;

/**
 * What `answers` in knn_lab/lessons/regression/boards.py found at the test point, if it is known.
 * @param {View} view @param {any} data @param {any} lookup
 */
function find(view, data, lookup) {
  const column = view.served.grid.xs.indexOf(view.x);
  const [table, at] = column >= 0 ? [lookup, column] : [view.resting && data.exact, 0];
  const i = lookup.ks.indexOf(view.k);
  if (!table || i < 0 || view.stale) return null;
  const cell = at * lookup.ks.length + i;
  const start = at * view.panels[0].points.y.length;
  return {
    /** @type {number[]} */
    rows: [...table.rows.slice(start, start + table.voters[cell])],
    weights: table.weights.slice(start, start + table.voters[cell]),
    mean: table.means && table.means[cell] / 10 ** data.decimals,
    theirs: table.theirs && table.theirs[cell] / 10 ** data.decimals,
    lead: table.lead[cell],
    tied: table.tied[cell],
  };
}

/** @param {NonNullable<ReturnType<typeof find>>} found @param {PointSet} points @param {boolean} weighted */
function working({ rows, lead }, points, weighted) {
  if (rows.length === 1) return "The nearest point's own value";
  if (weighted) return `The nearest of ${rows.length} has ${lead}% of the say`;
  if (rows.length > MAX_TERMS) return `The average of ${rows.length} values`;
  return `(${rows.map((row) => points.X[2 * row + 1].toLocaleString("en-US")).join(" + ")}) ÷ ${rows.length}`;
}

/**
 * @param {CanvasRenderingContext2D} pen @param {import("../../../board/js/plot.js").Plot} plot
 * @param {any} lookup @param {Uint16Array} heights (ks, along), in `lookup.levels` of the window
 * @param {number} k
 */
function trace(pen, plot, { along, ks, levels }, heights, k) {
  const start = ks.indexOf(k) * along.length;
  const { top, height } = plot.box;
  pen.beginPath();
  for (let i = 0; start >= 0 && i < along.length; i++) {
    pen.lineTo(plot.toPixel(along[i], 0)[0], top + height * (1 - heights[start + i] / levels));
  }
  pen.stroke();
}

/** @param {AddonHost} host @returns {Addon} */
export default function ({ head }) {
  const value = el("strong");
  const status = el("p", { role: "status", "aria-live": "off", class: "verdict" });
  const [sum, tie, key] = ["sum", "tie", "key"].map((name) => el("p", { class: name }));
  status.append(el("span", {}, "Predicted: ", value));
  const readout = head(0).appendChild(el("div", { class: "estimate" }, status, sum, tie, key));
  /** @type {number | undefined} */
  let height; // kept while an answer is on its way, so that the handle does not jump

  return {
    handleY(view, data, lookup) {
      if (view.served.withheld) return view.served.window[2]; // on the axis: it has no height yet
      height = find(view, data, lookup)?.mean ?? height;
      return height;
    },

    update(view, data, lookup) {
      const found = find(view, data, lookup);
      const mean = found?.mean;
      const unknown = view.served.withheld ? "?" : "…";
      const known = !!found && mean !== undefined;
      const digits = { minimumFractionDigits: data.decimals };
      const written = (/** @type {number} */ n) => n.toLocaleString("en-US", digits) + data.unit;
      setText(value, known ? written(mean) : unknown);
      setText(sum, known ? working(found, view.panels[0].points, data.weighted) : "");
      const theirs =
        known && found.theirs !== mean && ` scikit-learn gets ${written(found.theirs)}.`;
      setText(tie, found?.tied ? data.tie + (theirs || "") : "");
      setAttribute(tie, "data-tied", !!found?.tied);
      setAttribute(readout, "data-known", known);
      /** @type {HTMLElement | null} */ (readout.closest(".panel"))?.style.setProperty(
        "--fit",
        data.color,
      );
      if (key.textContent !== data.key.map((/** @type {string[]} */ [name]) => name).join("")) {
        key.replaceChildren(
          ...data.key.map((/** @type {string[]} */ [name, line]) =>
            el("span", {}, el("i", { style: `border-top: 0.2em ${line}` }), name),
          ),
        );
      }
    },

    draw(pen, plot, view, data, lookup) {
      const { points, panel } = view.panels[0];
      pen.globalAlpha = view.stale ? 0.3 : 1;
      if (lookup.uniform) {
        Object.assign(pen, { strokeStyle: data.uniformColor, lineWidth: 2 * plot.zoom });
        trace(pen, plot, lookup, lookup.uniform, view.k);
      }
      if (lookup.curve) {
        Object.assign(pen, { strokeStyle: data.color, lineWidth: 3 * plot.zoom });
        trace(pen, plot, lookup, lookup.curve, view.k);
      }
      const found = find(view, data, lookup);
      if (!found) return;

      // The neighborhood is a band around the test point, out to the last neighbor named.
      const { rows, weights, mean } = found;
      const { top, height, left, width } = plot.box;
      const [middle, level] = plot.toPixel(view.x, mean ?? 0);
      const [edge] = plot.pixelOf(points, rows[rows.length - 1]);
      const ends = [edge, 2 * middle - edge].sort((a, b) => a - b);
      const [from, to] = [Math.max(left, ends[0]), Math.min(left + width, ends[1])];
      Object.assign(pen, { fillStyle: plot.ink, globalAlpha: 0.07 });
      pen.fillRect(from, top, Math.max(0, to - from), height);
      pen.globalAlpha = 0.35;
      pen.fillRect(middle - 0.5, top, 1, height);

      const { color } = panel.classes[0];
      const few = rows.length <= MAX_STICKS;
      for (const [i, row] of rows.entries()) {
        const say = data.weighted ? weights[i] / 255 : 1;
        halo(pen, plot, points, row, data.color, (few ? 0.5 : 0.25) * (0.35 + 0.65 * say));
        if (mean === undefined || !few) continue;
        const [across, down] = plot.pixelOf(points, row);
        const thick = plot.zoom * (data.weighted ? 0.9 + 4.6 * say : 2);
        pen.fillStyle = color;
        pen.fillRect(across - thick / 2, down, thick, level - down);
      }
      if (mean === undefined || from >= to || (lookup.curve && !few)) return;
      // The average, as a level across the band: faint where the curve already shows it.
      const [fillStyle, globalAlpha, thick] = lookup.curve ? [color, 0.5, 1] : [data.color, 1, 3];
      Object.assign(pen, { fillStyle, globalAlpha });
      pen.fillRect(from, level - (thick * plot.zoom) / 2, to - from, thick * plot.zoom);
    },
  };
}
