// "As KNN sees it": one axis is squeezed until a unit of distance is equally long on both.
// Only the window changes, so the regions, the ring and dragging all follow. See true_distances.py.

import { el } from "../js/dom.js";

const MORPH_MS = 1100;
/** A board that opens in this view first shows where it comes from. */
const OPENING_MS = 600;

/**
 * `units` has, for each feature, how much of it makes one unit of distance.
 * @typedef {{options: Record<string, string>, value: string, axes: [string, string], units: Pair,
 *   origin: Pair}} Sent
 */

/**
 * The part of its usual length that each axis keeps. One of the two keeps all of it.
 * @param {import("../js/plot.js").Plot} plot @param {number[]} window @param {Pair} units
 */
function squeezes({ box }, [left, right, bottom, top], units) {
  const pixels = [
    (box.width * units[0]) / (right - left),
    (box.height * units[1]) / (top - bottom),
  ];
  return pixels.map((each) => Math.min(...pixels) / each);
}

/** @param {AddonHost} host @returns {Addon} */
export default function ({ side, channel, redraw }) {
  /** @type {HTMLInputElement[]} */
  const inputs = [];
  let [from, now, to] = [0, 0, 0].map(() => [1, 1]);
  let start = 0;
  let delay = OPENING_MS;
  const chosen = (/** @type {Sent} */ data) => channel.value("axes") ?? data.value;
  return {
    /** @param {Sent} data */
    update(_view, data) {
      if (!inputs.length) {
        const choices = Object.entries(data.options).map(([value, text]) => {
          const input = el("input", { type: "radio", name: "axes", value });
          input.onchange = () => channel.wish({ axes: value });
          inputs.push(input);
          return el("label", {}, input, text);
        });
        const group = { class: "choices axes", role: "radiogroup", "aria-label": "Axes" };
        side.append(el("div", group, el("span", { "aria-hidden": "true" }, "Axes"), ...choices));
      }
      for (const input of inputs) input.checked = input.value === chosen(data);
    },
    /** @param {Sent} data */
    lens(plot, view, data) {
      const { served } = view;
      const wanted = chosen(data) === "true";
      const goal = wanted ? squeezes(plot, served.window, data.units) : [1, 1];
      if (`${goal}` !== `${to}`) [from, to, start] = [now, goal, performance.now() + delay];
      delay = 0;
      const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
      const part = still ? 1 : Math.max(0, Math.min(1, (performance.now() - start) / MORPH_MS));
      const eased = part * part * (3 - 2 * part);
      now = part < 1 ? from.map((each, i) => each + (to[i] - each) * eased) : to;
      if (part < 1) redraw();
      else if (!wanted) return;

      const window = served.window.map((edge, i) => {
        const middle = (edge + served.window[i ^ 1]) / 2;
        return middle + (edge - middle) / now[i >> 1];
      });
      const { axes, units, origin } = data;
      return wanted ? { window, axes, units, origin } : { window };
    },
  };
}
