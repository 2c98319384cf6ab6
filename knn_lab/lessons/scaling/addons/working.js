// A scaler's formula, and its sums for the test point, as Python wrote them out.

import { el, setText } from "../../../board/js/dom.js";

/** @typedef {{across: string[], up: string[]}} Sums */

/** @param {AddonHost} host @returns {Addon} */
export default function ({ side }) {
  const [formula, across, up] = [el("b"), el("p"), el("p")];
  side.append(el("div", { class: "working" }, formula, across, up));
  return {
    /** @param {Sums & {formula: string}} data @param {Sums} lookup */
    update(view, data, lookup) {
      const { x, y, resting, stale } = view;
      const { grid } = view.served;
      const sums = resting
        ? [data.across[0], data.up[0]]
        : [lookup.across[grid.xs.indexOf(x)], lookup.up[grid.ys.indexOf(y)]];
      setText(formula, stale ? "…" : data.formula);
      for (const [i, line] of [across, up].entries()) setText(line, (!stale && sums[i]) || "…");
    },
  };
}
