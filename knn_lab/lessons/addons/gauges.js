// Percentages as bars, each with the panel that it describes. See knn_lab/lessons/comparing.py.

import { changes, el, setText } from "../../board/js/dom.js";

/** @typedef {{label: string, value: number, panel: number, note: string}} Gauge */

/** @param {AddonHost} host @returns {Addon} */
export default function (host) {
  host.side.classList.add("sticky-sliders");
  const hint = host.side.appendChild(el("p", { class: "hint" }));
  const newRows = changes();
  /** @type {{fill: HTMLElement, figure: HTMLElement, note: HTMLElement}[]} */
  let parts = [];
  return {
    /** @param {{rows: Gauge[], caption: string}} data */
    update(view, data) {
      const { rows, caption } = data;
      if (newRows(...rows.map(({ label, panel }) => `${panel}${label}`))) {
        for (const panel of view.panels.keys()) host.head(panel).replaceChildren();
        parts = rows.map(({ label, panel }) => {
          const [fill, figure, note] = [el("span"), el("b"), el("p", { class: "hint" })];
          const track = el("span", { class: "track" }, fill);
          const line = el("p", {}, el("span", {}, label), " ", track, figure);
          host.head(panel).append(el("div", { class: "gauge" }, line, note));
          return { fill, figure, note };
        });
      }
      setText(hint, caption);
      for (const [i, { value, note }] of rows.entries()) {
        parts[i].fill.style.transform = `scaleX(${value})`;
        parts[i].fill.style.opacity = view.stale ? "0.3" : "";
        setText(parts[i].figure, view.stale ? "…" : `${Math.round(100 * value)}%`);
        setText(parts[i].note, note && view.stale ? "…" : note);
      }
    },
  };
}
