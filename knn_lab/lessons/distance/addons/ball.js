// The unit ball at every power, and a direct trip against a detour around the corner.

import { el, setText } from "../../../board/js/dom.js";
import { between, labelGaps, powerNow, route, trace } from "./offsets.js";

const MOST_BEADS = 16;

/** @param {AddonHost} host @returns {Addon} */
export default function ({ head, channel }) {
  const key = el("p", { class: "hint unit" });
  head(0).append(key);
  return {
    /** @param {import("./offsets.js").Data} data */
    update(_view, data) {
      const p = powerNow(channel, data).replace("inf", "∞");
      setText(key, `At p = ${p}, the outline is all at distance 1.`);
    },
    /** @param {import("./offsets.js").Data} data */
    draw(pen, plot, view, data, table) {
      const [from, corner, center] = route(view);
      const p = powerNow(channel, data);
      /** @type {Pair[]} */
      const outline = table.outlines[data.powers.indexOf(p)] ?? [];
      pen.beginPath();
      for (const [x, y] of outline) pen.lineTo(...plot.toPixel(center[0] + x, center[1] + y));
      pen.closePath();
      Object.assign(pen, { fillStyle: plot.ink, strokeStyle: plot.ink, globalAlpha: 0.1 });
      pen.fill();
      Object.assign(pen, { globalAlpha: 0.8, lineWidth: 2 * plot.zoom });
      pen.stroke();

      pen.globalAlpha = 1;
      trace(pen, plot, [from, corner, center], data.colors[1], 3.5);
      trace(pen, plot, [from, center], data.colors[0], 3.5);
      const entry = between(view, data, table, p);
      if (!entry) return;
      labelGaps(pen, plot, view, entry);
      if (view.served.withheld || entry.direct > MOST_BEADS) return;
      // A bead at each whole unit shows how a line that looks short can be long.
      pen.fillStyle = data.colors[0];
      for (let unit = 1; unit < entry.direct - 1e-6; unit++) {
        const [x, y] = center.map((at, axis) => at + ((from[axis] - at) * unit) / entry.direct);
        pen.beginPath();
        pen.arc(...plot.toPixel(x, y), 5 * plot.zoom, 0, 2 * Math.PI);
        pen.fill();
      }
    },
  };
}
