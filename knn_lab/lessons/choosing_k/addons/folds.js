// Cross-validation as a picture: a row per round, and the round's own fold on the plot.

import { changes, el, setAttribute, setText } from "../../../board/js/dom.js";
import { marker } from "../../../board/js/markers.js";
import { markerSize } from "../../../board/js/scenery.js";

/**
 * `wrong` is (ks, rows). `scores` has, per k, a text for each round and one for their mean.
 * All three optional parts are withheld before the reveal.
 * @typedef {{X: Float64Array, y: Int32Array, folds: number[][],
 *   ks?: number[], wrong?: Uint8Array, scores?: string[][]}} Folds
 */

/** @param {number} round @param {number} rounds */
function row(round, rounds) {
  const blocks = Array.from({ length: rounds }, (_, fold) =>
    el("span", { class: fold === round ? "asked" : "voting" }),
  );
  const name = el("span", { class: "name" }, `${round + 1}`);
  const element = el("div", { class: "round" }, name, ...blocks);
  return { element, score: blocks[round] };
}

/** @param {AddonHost} host @returns {Addon} */
export default function ({ head, side, channel }) {
  const picture = side.appendChild(el("div", { class: "folds", role: "img" }));
  const mean = el("b");
  const training = el("span", { class: "training" });
  const crosses = el("p", { class: "hint" }, "✕ Crossed: predicted wrongly");
  head(0).append(el("p", { class: "hint" }, "○ Hollow: the fold being predicted"), crosses);
  const key = el("p", { class: "hint" });
  side.append(
    el("p", { class: "mean", role: "status", "aria-live": "off" }, "Mean accuracy ", mean),
    key,
  );
  const newFolds = changes();
  /** @type {ReturnType<typeof row>[]} */
  let rows = [];
  return {
    /** @param {{round: number, color: string}} data @param {Folds} lookup */
    update(view, data, lookup) {
      const { y, folds, ks, scores } = lookup;
      if (newFolds(folds.length)) {
        rows = folds.map((_, round) => row(round, folds.length));
        const title = el("div", { class: "round hint" }, training);
        picture.replaceChildren(title, ...rows.map(({ element }) => element));
        picture.style.setProperty("--fold", data.color);
        setText(training, `${y.length} rows in ${folds.length} folds`);
        setText(
          key,
          `Each line is a round: the gray folds predict the ${folds[0].length} points of the green one.`,
        );
      }
      crosses.hidden = !scores;
      key.hidden = view.served.present;
      const texts = scores?.[ks?.indexOf(view.k) ?? -1] ?? [];
      const now = +(channel.value("round") ?? data.round + 1);
      rows.forEach(({ element, score }, round) => {
        setText(score, texts[round] ?? "?");
        setAttribute(element, "data-now", round + 1 === now);
      });
      setText(mean, texts.at(-1) ?? "?");
      const told = texts.length ? ` They score ${texts.slice(0, -1).join(", ")}.` : "";
      setAttribute(
        picture,
        "aria-label",
        `${folds.length} folds take turns being predicted.${told}`,
      );
    },
    /** @param {{round: number}} data @param {Folds} lookup */
    draw(pen, plot, view, data, lookup) {
      const { X, y, folds, ks, wrong } = lookup;
      const { panel, points } = view.panels[0];
      const size = markerSize(plot, points) * 1.5;
      const start = (ks?.indexOf(view.k) ?? 0) * y.length;
      for (const row of folds[data.round]) {
        const { shape, color } = panel.classes[y[row]];
        const [left, top] = plot.toPixel(X[2 * row], X[2 * row + 1]);
        Object.assign(pen, { fillStyle: plot.paper, strokeStyle: color, lineWidth: size / 3 });
        pen.beginPath();
        marker(pen, shape, left, top, size);
        pen.fill();
        pen.stroke();
        if (!wrong?.[start + row]) continue;
        Object.assign(pen, { strokeStyle: plot.ink, lineWidth: size / 3.5 });
        pen.beginPath();
        for (const lean of [-1.3 * size, 1.3 * size]) {
          pen.moveTo(left - lean, top - 1.3 * size);
          pen.lineTo(left + lean, top + 1.3 * size);
        }
        pen.stroke();
      }
    },
  };
}
