// The test set: sealed behind a button, and then as a confusion matrix with each class's recall.

import { button, changes, el } from "../../../board/js/dom.js";
import { swatch } from "../../../board/js/markers.js";

/**
 * `counts` is (true class, predicted class). `wish` is what the button asks for.
 * @typedef {{button: string, wish: Record<string, number>, note: string,
 *   opened?: {scores: [string, string][], counts: number[][], recalls: string[]}}} TestSet
 */

/** @param {NonNullable<TestSet["opened"]>} opened @param {ClassStyle[]} classes */
function matrix({ counts, recalls }, classes) {
  const heads = classes.map((style) =>
    el("th", { scope: "col" }, swatch(style), el("span", { class: "unseen" }, style.name)),
  );
  const lines = classes.map((style, truth) => {
    const cells = counts[truth].map((count, guess) =>
      el("td", { class: guess === truth ? "right" : count ? "wrong" : "" }, `${count}`),
    );
    const name = el("th", { scope: "row" }, swatch(style), style.name);
    return el("tr", {}, name, ...cells, el("td", {}, recalls[truth]));
  });
  const predicted = el("th", { colspan: `${classes.length}` }, "Predicted as");
  return el(
    "table",
    { class: "confusion", "aria-label": "Confusion matrix" },
    el("tr", {}, el("td"), predicted, el("td")),
    el("tr", {}, el("th", {}, "Really"), ...heads, el("th", {}, "Recall")),
    ...lines,
  );
}

/** @param {AddonHost} host @returns {Addon} */
export default function ({ above, side, channel }) {
  const isNew = changes();
  return {
    /** @param {View} view @param {TestSet} data */
    update({ panels }, data) {
      if (!isNew(JSON.stringify(data))) return;
      const { opened, note, wish } = data;
      const action = button(data.button, () => channel.wish(wish));
      const row = el("div", { class: "row unseal" }, action, el("p", { class: "hint" }, note));
      if (!opened) {
        action.className = "primary";
        above.replaceChildren();
        return side.replaceChildren(row);
      }
      const scores = opened.scores.map(([name, score]) =>
        el("p", {}, name, " ", el("b", {}, score), " "),
      );
      const summary = el("div", { class: "opened", role: "status", "aria-live": "off" }, ...scores);
      above.replaceChildren(summary, matrix(opened, panels[0].panel.classes), row);
      side.replaceChildren();
    },
  };
}
