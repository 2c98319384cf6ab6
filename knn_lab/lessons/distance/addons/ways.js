// The readout of a board that measures between two points: each way, summed.

import { changes, el, figure, setText } from "../../../board/js/dom.js";
import { between, powerNow, powerSum } from "./offsets.js";

/**
 * With no power of its own, a way follows the slider. In `sum`, Δx and Δy stand for the gaps.
 * @typedef {{name: string, power: string, length: "direct" | "detour", sum: string,
 *   metric: string}} Way
 */

/** @param {Way} way @param {import("./offsets.js").Entry} entry */
function working({ sum }, { across, up, p }) {
  if (sum) return [sum.replace("Δx", across).replace("Δy", up)];
  return p === "inf" ? [`max(${across}, ${up}) = `] : [...powerSum(across, up, p), " = "];
}

/** @param {AddonHost} host @returns {Addon} */
export default function ({ head, channel }) {
  const list = el("div", { class: "ways", role: "status", "aria-live": "off" });
  const add = (/** @type {Way} */ { name, metric }, /** @type {string} */ color) => {
    const [sum, total] = [el("span", { class: "hint" }), el("b")];
    const known = metric ? [el("span", { class: "hint metric" }, `(${metric})`), " "] : [];
    const key = el("i", { style: `background: ${color}` });
    list.append(
      el("p", {}, key, name, " ", ...known, el("span", { class: "length" }, sum, total), " "),
    );
    return { sum, total, newSum: changes() };
  };
  /** @type {ReturnType<typeof add>[]} */
  const rows = [];
  return {
    /** @param {import("./offsets.js").Data & {ways: Way[]}} data */
    update(view, data, table) {
      if (!list.parentNode) head(0).append(list);
      const { withheld } = view.served;
      for (const [i, way] of data.ways.entries()) {
        const { sum, total, newSum } = (rows[i] ??= add(way, data.colors[i]));
        const entry = !withheld && between(view, data, table, way.power || powerNow(channel, data));
        if (newSum(JSON.stringify(entry)))
          sum.replaceChildren(...(entry ? working(way, entry) : []));
        setText(total, entry ? figure(entry[way.length]) : withheld ? "?" : "…");
      }
    },
  };
}
