// Cross-validation as a table: a line per round, in which one fold is scored and the others vote.

import { button, el, setAttribute, setText } from "../../../board/js/dom.js";

/** @typedef {{rounds: number, now: number, color: string, scores: Record<number, string[]>}} Folds */

/** @param {AddonHost} host @returns {Addon} */
export default function ({ side, channel }) {
  const table = side.appendChild(el("div", { class: "folds" }));
  /** @type {{line: HTMLElement, score: HTMLElement}[]} */
  let rows = [];
  /** @param {number} round @param {number} rounds */
  const row = (round, rounds) => {
    const blocks = Array.from({ length: rounds }, (_, fold) =>
      el("span", { class: fold === round ? "asked" : "voting" }),
    );
    const line = button("", () => channel.wish({ round: round + 1 }));
    line.append(el("span", {}, `Round ${round + 1} `), ...blocks);
    return { line, score: blocks[round] };
  };
  return {
    /** @param {View} view @param {Folds} folds */
    update(view, { rounds, now, color, scores }) {
      if (!rows.length) {
        rows = Array.from({ length: rounds }, (_, round) => row(round, rounds));
        const key = el("p", { class: "hint" }, "The gray folds vote, and the green one is scored.");
        table.append(key, ...rows.map(({ line }) => line));
        table.style.setProperty("--fold", color);
      }
      rows.forEach(({ line, score }, round) => {
        setText(score, scores[view.k]?.[round] ?? "?");
        setAttribute(line, "aria-pressed", round + 1 === +(channel.value("round") ?? now));
      });
    },
  };
}
