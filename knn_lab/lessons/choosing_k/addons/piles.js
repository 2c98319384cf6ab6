// The penguins as one pile or as three. When they are dealt, each flies from its spot on the plot.

import { button, changes, el, setText } from "../../../board/js/dom.js";
import { swatch } from "../../../board/js/markers.js";

const FLIGHT_MS = 650;
/** From the first penguin's start to the last one's. */
const DEALING_MS = 1100;

/**
 * A sealed pile has no `y`. `crossed` has the positions in `X` that are predicted wrong.
 * @typedef {{title: string, purpose: string, score: string, color: string, X: Pair[],
 *   y?: number[], crossed: number[]}} Pile
 */

/** @param {string} text */
const sign = (text) => el("span", { class: "swatch sign", "data-sign": text });

/** @param {Pile} pile @param {ClassStyle[]} classes */
function card({ title, purpose, score, color, X, y, crossed }, classes) {
  const marks = X.map((_, i) =>
    !y ? sign("?") : crossed.includes(i) ? sign("✕") : swatch(classes[y[i]]),
  );
  const element = el(
    "div",
    { class: "pile", style: `--pile: ${color}` },
    el("p", {}, el("b", {}, title), " ", el("span", {}, score), " "),
    el("div", { class: "marks" }, ...marks),
    el("p", { class: "hint" }, purpose, " "),
  );
  return { element, marks, X };
}

/** @param {ReturnType<typeof card>[]} cards @param {import("../../../board/js/plot.js").Plot} plot */
function deal(cards, plot) {
  const origin = plot.element.getBoundingClientRect();
  const flights = cards.flatMap(({ marks, X }) =>
    marks.map((mark, i) => {
      const [[across, down], end] = [plot.toPixel(...X[i]), mark.getBoundingClientRect()];
      const right = origin.left + across - end.left - end.width / 2;
      const lower = origin.top + down - end.top - end.height / 2;
      return { mark, from: `${right}px ${lower}px`, delay: (DEALING_MS * i) / marks.length };
    }),
  );
  for (const { mark, from, delay } of flights) {
    mark.animate(
      { translate: [from, "0 0"], scale: [0.6, 1] },
      { duration: FLIGHT_MS, delay, easing: "ease-in-out", fill: "backwards" },
    );
  }
}

/** @param {AddonHost} host @returns {Addon} */
export default function ({ side, channel }) {
  let [dealt, flying] = [false, false];
  const toggle = button("", () => channel.wish({ together: +dealt }));
  const list = el("div", { class: "piles", role: "status", "aria-live": "off" });
  side.append(list, el("div", { class: "row" }, toggle));
  const newPiles = changes();
  /** @type {ReturnType<typeof card>[]} */
  let cards = [];
  return {
    /** @param {View} view @param {{piles: Pile[]}} data */
    update({ served, panels }, { piles }) {
      toggle.hidden = served.withheld;
      if (!newPiles(...piles.map(({ score }) => score))) return;
      dealt = piles.length > 1;
      flying = dealt && !matchMedia("(prefers-reduced-motion: reduce)").matches;
      cards = piles.map((pile) => card(pile, panels[0].panel.classes));
      list.replaceChildren(...cards.map(({ element }) => element));
      setText(toggle, dealt ? "Put them back together" : "Deal into three piles");
    },
    draw(_pen, plot) {
      if (flying) deal(cards, plot);
      flying = false;
    },
  };
}
