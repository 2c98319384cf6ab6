// Points that are predicted instead of voting: hollow, and crossed where the prediction is wrong.

import { el, setText } from "../../../board/js/dom.js";
import { marker } from "../../../board/js/markers.js";
import { markerSize } from "../../../board/js/scenery.js";

/**
 * `crossed` has, by k, positions in `X`.
 * @typedef {{name: string, circled: string, X: Pair[], y: number[],
 *   crossed: Record<number, number[]> | null}} Judged
 */

/** Crosses that would hide each other become one, with a count. @param {number[][]} spots @param {number} reach */
function merged(spots, reach) {
  /** @type {{left: number, top: number, count: number}[]} */
  const crosses = [];
  for (const [left, top] of spots) {
    const twin = crosses.find((each) => Math.hypot(each.left - left, each.top - top) < reach);
    if (twin) twin.count++;
    else crosses.push({ left, top, count: 1 });
  }
  return crosses;
}

/** @param {AddonHost} host @returns {Addon} */
export default function ({ head }) {
  const [name, circles, crosses] = [el("span"), el("span"), el("span", {}, "✕ Predicted wrong")];
  head(0).append(el("p", { class: "hint judged" }, name, " ", crosses, " ", circles));
  return {
    /** @param {Judged} data */
    update(_view, data) {
      setText(name, `Hollow: ${data.name.toLowerCase()}`);
      setText(circles, data.circled && `Circled: ${data.circled}`);
      crosses.hidden = !data.crossed;
    },
    /** @param {Judged} data */
    draw(pen, plot, view, data) {
      const { X, y, crossed } = data;
      const { panel, points } = view.panels[0];
      const size = markerSize(plot, points) * 1.25;
      X.forEach((at, row) => {
        const { shape, color } = panel.classes[y[row]];
        Object.assign(pen, { fillStyle: plot.paper, strokeStyle: color, lineWidth: size / 3 });
        pen.beginPath();
        marker(pen, shape, ...plot.toPixel(...at), size);
        pen.fill();
        pen.stroke();
      });
      Object.assign(pen, { strokeStyle: plot.ink, lineWidth: size / 2.6 });
      pen.beginPath();
      const spots = (crossed?.[view.k] ?? []).map((row) => plot.toPixel(...X[row]));
      const crosses = merged(spots, 1.4 * size);
      for (const { left, top } of crosses) {
        for (const lean of [-1.4 * size, 1.4 * size]) {
          pen.moveTo(left - lean, top - 1.4 * size);
          pen.lineTo(left + lean, top + 1.4 * size);
        }
      }
      pen.stroke();
      pen.save();
      pen.textAlign = "right";
      for (const { left, top, count } of crosses) {
        if (count > 1) plot.label(pen, `${count}`, left - 1.7 * size, top);
      }
      pen.restore();
    },
  };
}
