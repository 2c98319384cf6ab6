// The neighbors that a model with more features than the plot's two really picks.

import { changes, el } from "../../../board/js/dom.js";
import { swatch } from "../../../board/js/markers.js";
import { halo } from "../../../board/js/neighborhood.js";

/** @param {View} view @param {any} data @param {any} lookup @returns {{rows: number[], winner: number} | null} */
function find({ cell, resting, stale }, data, lookup) {
  if (stale || (!resting && cell < 0)) return null;
  const [{ rows, winners }, at] = resting ? [data, 0] : [lookup, cell];
  return { rows: [...rows.slice(at * data.k, (at + 1) * data.k)], winner: winners[at] };
}

/** @param {AddonHost} host @returns {Addon} */
export default function ({ head }) {
  const name = el("strong");
  const status = { role: "status", "aria-live": "off", class: "verdict" };
  head(0).append(el("p", status, el("span", {}, "Predicted: ", name)));
  const newWinner = changes();
  return {
    update(view, data, lookup) {
      const winner = view.panels[0].panel.classes[find(view, data, lookup)?.winner ?? -1];
      if (!newWinner(winner?.name)) return;
      name.replaceChildren(...(winner ? [swatch(winner), winner.name] : ["…"]));
      /** @type {HTMLElement | null} */ (name.closest(".panel"))?.style.setProperty(
        "--winner",
        winner?.color ?? "",
      );
    },
    draw(pen, plot, view, data, lookup) {
      const { panel, points } = view.panels[0];
      for (const row of find(view, data, lookup)?.rows ?? []) {
        const { color } = panel.classes[points.y[row]];
        Object.assign(pen, { strokeStyle: color, lineWidth: 2 * plot.zoom });
        pen.beginPath();
        pen.moveTo(...plot.toPixel(view.x, view.y));
        pen.lineTo(...plot.pixelOf(points, row));
        pen.stroke();
        halo(pen, plot, points, row, color, 0.28);
      }
    },
  };
}
