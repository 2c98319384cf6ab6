// Each class's votes as a row of blocks, one for each neighbor and as wide as its weight.

import { changes, el, setText } from "../../../board/js/dom.js";
import { swatch } from "../../../board/js/markers.js";

/** @param {AddonHost} host @returns {Addon} */
export default function ({ above }) {
  const list = el("div", { class: "weighed" });
  above.append(list, el("p", { class: "hint" }, "Each block is one neighbor's vote."));
  const newClasses = changes();
  /** @type {{blocks: HTMLElement, share: HTMLElement}[]} */
  let rows = [];
  return {
    update(view) {
      const { panel, points, answer, k } = view.panels[0];
      if (newClasses(JSON.stringify(panel.classes), k)) {
        list.replaceChildren();
        rows = panel.classes.map((style) => {
          const blocks = el("span", { class: "blocks", style: `color: ${style.color}` });
          const share = el("b");
          blocks.append(...Array.from({ length: k }, () => el("i")));
          list.append(el("span", {}, swatch(style), style.name), blocks, share);
          return { blocks, share };
        });
      }
      list.classList.toggle("waiting", !answer);
      const total = answer?.votes.reduce((sum, votes) => sum + votes) ?? 1;
      const weight = answer?.lines.reduce((sum, line) => sum + line.weight, 0) ?? 1;
      for (const [c, { blocks, share }] of rows.entries()) {
        setText(share, answer ? `${Math.round((100 * answer.votes[c]) / total)}%` : "…");
        if (!answer) continue;
        const own = answer.lines.filter(({ row }) => points.y[row] === c);
        for (const [i, block] of blocks.querySelectorAll("i").entries()) {
          block.style.width = `${(100 * (own[i]?.weight ?? 0)) / weight}%`;
        }
      }
    },
  };
}
