// Three ways from the test point to one other point, and the Minkowski formula with their numbers.

import { changes, el, figure } from "../../../board/js/dom.js";
import { between, labelGaps, powerNow, powerSum, route, trace } from "./offsets.js";

/** @param {AddonHost} host @returns {Addon} */
export default function ({ side, channel }) {
  const formula = side.appendChild(el("div", { class: "minkowski" }));
  const newFormula = changes();
  return {
    update(view, data, table) {
      const entry = between(view, data, table, powerNow(channel, data));
      formula.hidden = view.served.withheld;
      if (!formula.hidden && newFormula(JSON.stringify(entry))) {
        formula.replaceChildren(...written(entry));
      }
    },

    draw(pen, plot, view, data, table) {
      const [from, corner, to] = route(view);
      const [blocks, straight, step] = data.colors;
      const entry = between(view, data, table, data.power);
      if (view.served.withheld) trace(pen, plot, [from, corner, to], plot.ink, 1.5, true);
      else {
        pen.globalAlpha = 0.5;
        if (entry) trace(pen, plot, [corner, entry.steep ? to : from], step, 15);
        pen.globalAlpha = 1;
        trace(pen, plot, [from, corner, to], blocks, 3.5);
        trace(pen, plot, [from, to], straight, 3.5);
      }
      if (entry) labelGaps(pen, plot, view, entry);
    },
  };
}

/** The formula, then the same with the numbers in it. @param {import("./offsets.js").Entry} [entry] */
function written(entry) {
  const general = el("p", {}, "d = ", ...powerSum("|Δx|", "|Δy|", "p"));
  if (!entry) return [general];
  const { p, across, terms } = entry;
  const total = el("b", {}, figure(entry.direct));
  if (p === "inf") return [general, el("p", {}, `→ max(${across}, ${entry.up}) = `, total)];
  const raised = terms.every(Boolean)
    ? [`= (${terms.join(" + ")})`, el("sup", {}, `1/${p}`), " "]
    : [];
  const filled = el("p", {}, "= ", ...powerSum(across, entry.up, p));
  return [general, filled, el("p", {}, ...raised, "= ", total)];
}
