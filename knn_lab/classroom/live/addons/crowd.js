// A class's answers on the board: taps as dots, picked points aglow, and a survey's points.

import { marker } from "../../../board/js/markers.js";
import { markerSize } from "../../../board/js/scenery.js";

const [GOLD, PURPLE] = ["#e6a700", "#a64ce0"];

/** @param {AddonHost} host @returns {Addon} */
export default function ({ side, redraw }) {
  const onArrival = () => {
    if (side.isConnected) redraw();
    else removeEventListener("knn-arrivals", onArrival);
  };
  addEventListener("knn-arrivals", onArrival);
  return {
    draw(pen, plot, view, data) {
      const { panel, points } = view.panels[plot.index];
      const { dots = [], glows = [] } = data.panels?.[plot.index] ?? {};
      const size = markerSize(plot, points);
      Object.assign(pen, { textAlign: "center", textBaseline: "middle", strokeStyle: plot.paper });
      /** @param {string} shape @param {Pair} at @param {number} radius @param {string} color @param {number} alpha */
      const blot = (shape, [x, y], radius, color, alpha) => {
        Object.assign(pen, { fillStyle: color, globalAlpha: alpha });
        pen.beginPath();
        marker(pen, shape, x, y, radius);
        pen.fill();
        pen.stroke();
      };

      for (const [row, students, share] of glows) {
        const [x, y] = plot.pixelOf(points, row);
        blot("circle", [x, y], size * (1.4 + 3 * Math.sqrt(share)), GOLD, 0.2 + 0.5 * share);
        if (share >= 0.1) plot.label(pen, `${students}`, x, y + size + plot.fontSize * 0.7);
      }

      // Several taps on one spot make a larger dot, whose area counts them.
      const most = Math.max(9, ...dots.map((/** @type {number[]} */ [students]) => students));
      for (const [students, across, up, ofClass] of dots) {
        const at = plot.toPixel(across, up);
        const radius = plot.zoom * Math.max(6, 24 * Math.sqrt(students / most));
        blot("circle", at, radius, panel.classes[ofClass]?.color ?? PURPLE, 0.6);
        if (students > 1 && radius > plot.fontSize * 0.6) plot.label(pen, `${students}`, ...at);
      }

      for (const [across, up, group] of data.arriving ? (globalThis.knnArrivals ?? []) : []) {
        const { shape, color } = panel.classes[group];
        blot(shape, plot.toPixel(across, up), size, color, 0.85);
      }
    },
  };
}
