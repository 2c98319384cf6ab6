// Points that are predicted instead of voting: hollow, and crossed where the prediction is wrong.

import { el, setText } from "../../../board/js/dom.js";
import { marker } from "../../../board/js/markers.js";
import { markerSize } from "../../../board/js/scenery.js";

/**
 * `crossed` has, by k, positions in `X`.
 * @typedef {{name: string, circled: string, X: Pair[], y: number[],
 *   crossed: Record<number, number[]> | null}} Judged
 */

/** @param {AddonHost} host @returns {Addon} */
export default function ({ head }) {
  const [name, circles, crosses] = [el("span"), el("span"), el("span", {}, "✕ Misjudged")];
  head(0).append(el("p", { class: "hint judged" }, name, " ", crosses, " ", circles));
  return {
    /** @param {Judged} data */
    update(_view, data) {
      setText(name, `○ ${data.name}`);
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
      for (const row of crossed?.[view.k] ?? []) {
        const [left, top] = plot.toPixel(...X[row]);
        for (const lean of [-1.4 * size, 1.4 * size]) {
          pen.moveTo(left - lean, top - 1.4 * size);
          pen.lineTo(left + lean, top + 1.4 * size);
        }
      }
      pen.stroke();
    },
  };
}
