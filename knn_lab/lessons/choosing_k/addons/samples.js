// A button that draws another sample. Its style sheet lays out the controls under three plots.

import { button, el } from "../../../board/js/dom.js";

/** @param {AddonHost} host @returns {Addon} */
export default function ({ side, channel }) {
  side.classList.add("sticky-sliders");
  let next = 0;
  const fresh = button("Draw a fresh sample", () => channel.wish({ sample: next }));
  fresh.className = "primary";
  side.append(el("div", { class: "row fresh" }, fresh));
  return {
    /** @param {{next: number}} data */
    update(_view, data) {
      next = data.next;
    },
  };
}
