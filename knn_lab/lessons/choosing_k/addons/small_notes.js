// Where scikit-learn reports another figure at this k, a line that says so.

import { el, setText } from "../../../board/js/dom.js";

/** @param {AddonHost} host @returns {Addon} */
export default function ({ side }) {
  const line = side.appendChild(el("p", { class: "hint" }));
  return {
    /** @param {{notes: Record<number, string>}} data */
    update(view, data) {
      setText(line, data.notes[view.k] ?? "");
    },
  };
}
