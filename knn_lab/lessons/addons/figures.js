// Labeled numbers that follow a slider. See knn_lab/lessons/readouts.py.

import { changes, el, setText } from "../../board/js/dom.js";

/** @typedef {{name: string, color: string, texts: string[]}} Row */

/** @param {AddonHost} host @returns {Addon} */
export default function ({ side, channel }) {
  const list = side.appendChild(
    el("div", { class: "figures", role: "status", "aria-live": "off" }),
  );
  const newRows = changes();
  /** @type {HTMLElement[]} */
  let values = [];
  return {
    /** @param {{setting: string, stops: string[], rows: Row[]}} data */
    update(_view, data) {
      const { setting, stops, rows } = data;
      if (newRows(...rows.map(({ name }) => name))) {
        values = rows.map(() => el("b"));
        const lines = rows.map(({ name, color }, i) => {
          const key = color ? [el("i", { style: `background: ${color}` })] : [];
          return el("p", {}, ...key, el("span", {}, name), " ", values[i], " ");
        });
        list.replaceChildren(...lines);
      }
      const stop = stops.indexOf(channel.value(setting));
      for (const [i, { texts }] of rows.entries()) setText(values[i], texts[stop] ?? "…");
    },
  };
}
