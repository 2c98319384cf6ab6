// Rings around the neighbors that only one of two linked panels has. Python names them.

import { el } from "../../board/js/dom.js";
import { markerSize } from "../../board/js/scenery.js";

const NO_ROW = 0xffff;

/** @param {AddonHost} host @returns {Addon} */
export default function ({ side }) {
  side.append(el("p", { class: "hint changed" }, "Circled points vote on one board only."));
  return {
    /** @param {{rows: number[]}} data @param {{rows: Uint16Array}} lookup */
    draw(pen, plot, view, data, lookup) {
      const { answer, points } = view.panels[plot.index];
      if (!answer) return;
      const slots = data.rows.length / 2;
      const from = (view.resting ? plot.index : 2 * view.cell + plot.index) * slots;
      const radius = markerSize(plot, points) * 1.4 + 5;
      Object.assign(pen, { strokeStyle: plot.ink, lineWidth: 2 * plot.zoom });
      for (const row of (view.resting ? data : lookup).rows.slice(from, from + slots)) {
        if (row === NO_ROW) break;
        pen.beginPath();
        pen.arc(...plot.pixelOf(points, row), radius, 0, 2 * Math.PI);
        pen.stroke();
      }
    },
  };
}
