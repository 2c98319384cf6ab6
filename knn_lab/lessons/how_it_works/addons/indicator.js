// A class's probability as the sum of its indicators, a term for each neighbor.

import { changes, el, setText } from "../../../board/js/dom.js";
import { swatch } from "../../../board/js/markers.js";
import { markerSize } from "../../../board/js/scenery.js";

/** @typedef {import("../../../board/js/plot.js").Plot} Plot */
/** @typedef {{shown: number | null, original: number}} Indicator the formula's class, if it is due, and how many rows were not added */

/** @param {AddonHost} host @returns {Addon} */
export default function (host) {
  const [left, over, terms] = [el("span"), el("span"), el("span", { class: "terms" })];
  const [result, key] = [el("b"), el("p", { class: "hint" })];
  /** @param {Node | string} below */
  const oneOver = (below) => el("span", { class: "fraction" }, el("span", {}, "1"), below);
  const [inside, sigma] = [el("span"), el("span", { class: "sigma" }, "Σ")];
  const indicator = () => el("var", {}, "I");
  const label = () => el("span", {}, el("var", {}, "y"), el("sub", {}, el("var", {}, "i")));
  const sum = el("span", {}, indicator(), "(", label(), " = ", inside, ")");
  const [counted, named] = [el("span"), el("span")];
  const share = el("span", { class: "fraction" }, counted, el("span", {}, "k"));
  const inWords = el("span", { class: "in-words" }, share, "=");
  key.append(
    ...[label(), " is the label of neighbor number ", el("var", {}, "i"), ". The indicator "],
    ...[indicator(), "(…) is 1 if that label is ", named, ", and 0 if not. "],
    "Σ adds these up, which counts the votes.",
  );
  const element = el(
    "div",
    { class: "indicator" },
    left,
    el("p", {}, "≈", inWords, oneOver(el("span", {}, "k")), sigma, sum),
    el("p", {}, "=", oneOver(over), terms),
    el("p", {}, "=", result),
    key,
  );
  const newTerms = changes();

  return {
    /** @param {View} view @param {Indicator} data */
    update({ served, panels: [{ panel, points, answer, k }] }, { shown }) {
      // Under the plot it moves no control when it appears. A projector has no room there.
      const place = served.present ? host.above : host.below;
      if (shown === null) return element.remove();
      if (element.parentNode !== place) place.append(element);
      const { name } = panel.classes[shown];
      setText(left, served.present ? `P(${name})` : `Probability of ${name}`);
      setText(inside, name);
      setText(over, `${k}`);
      setText(counted, `${name} votes`);
      setText(named, name);
      const voters = answer?.exact?.spot.rows.subarray(0, answer.exact.voters) ?? [];
      const classes = Array.from(voters, (row) => points.y[row]);
      if (newTerms(`${classes}`, shown)) {
        const term = (/** @type {number} */ c, /** @type {number} */ i) => [
          el("span", {}, i ? "+" : "("),
          el("span", { class: "term" }, swatch(panel.classes[c]), c === shown ? "1" : "0"),
        ];
        terms.replaceChildren(...classes.flatMap(term), el("span", {}, classes.length ? ")" : "…"));
      }
      const votes = answer?.votes[shown] ?? 0;
      setText(result, answer ? `${votes}/${k}, or ${Math.round((100 * votes) / k)}%` : "…");
    },

    /** @param {CanvasRenderingContext2D} pen @param {Plot} plot @param {View} view @param {Indicator} data */
    draw(pen, plot, { panels: [{ points }] }, { original }) {
      Object.assign(pen, { strokeStyle: plot.ink, lineWidth: 1.5 * plot.zoom });
      for (let row = original; row < points.y.length; row++) {
        pen.beginPath();
        pen.arc(...plot.pixelOf(points, row), markerSize(plot, points) * 1.4 + 3, 0, 2 * Math.PI);
        pen.stroke();
      }
    },
  };
}
