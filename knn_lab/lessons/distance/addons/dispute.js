// The area where two linked panels give different verdicts. Python names its cells.

import { contours } from "../../../board/js/contours.js";
import { changes, el, setText } from "../../../board/js/dom.js";

const COLOR = "#8B62D9";

/** @param {AddonHost} host @returns {Addon} */
export default function ({ side }) {
  const figure = el("b");
  const key = el("i", { style: `background: ${COLOR}` });
  side.append(el("p", { class: "dispute" }, key, "They disagree on ", figure));
  const newArea = changes();
  /** @type {Path2D | undefined} */
  let area;
  return {
    /** @param {{share: string}} lookup */
    update(view, _data, lookup) {
      setText(figure, view.stale ? "…" : lookup.share);
    },
    /** @param {{cells: Uint8Array}} lookup */
    draw(pen, plot, { served, stale }, _data, lookup) {
      const { cells } = lookup;
      const { xs, ys } = served.grid;
      if (newArea(cells)) area = contours((cell) => cells[cell], xs.length, ys.length).get(1);
      if (stale || !area) return;
      const [left, bottom] = plot.toPixel(xs[0], ys[0]);
      const [right, top] = plot.toPixel(xs[1], ys[1]);
      pen.transform(right - left, 0, 0, top - bottom, left, bottom);
      Object.assign(pen, {
        fillStyle: COLOR,
        globalAlpha: 0.7,
        globalCompositeOperation: "destination-over", // under the lines to the neighbors
      });
      pen.fill(area);
    },
  };
}
