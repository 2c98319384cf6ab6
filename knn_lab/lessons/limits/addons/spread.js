// Every point's distance from the test point as features are added, and the squared gaps that
// make up the nearest and the farthest. See knn_lab/lessons/limits/spread.py.

import { changes, el, setText } from "../../../board/js/dom.js";
import { drawMark } from "../../../board/js/scenery.js";

const MOVE_MS = 900;

/**
 * `ends` has the nearest and then the farthest. `percents` has those two, and then every point.
 * @typedef {{bars: number[], mean: number, label: string, average: string}} End
 * @typedef {{stop: string, caption: string, ratio: string, percents: number[], ends: End[]}} Spread
 * @typedef {{stop: string, dot: string, colors: string[], names: string[], lanes: number[]}} Data
 */

/** @param {AddonHost} host @returns {Addon} */
export default function ({ head, side, channel, redraw }) {
  const [count, ratio, caption] = [el("span"), el("b"), el("p", { class: "hint" })];
  const status = { class: "ratio", role: "status", "aria-live": "off" };
  head(0).append(
    el(
      "p",
      status,
      "With ",
      count,
      " features, the nearest is ",
      ratio,
      " as far away as the farthest.",
    ),
    el("p", { class: "hint" }, "On the plot, height only spreads the dots out."),
  );
  const strips = [0, 1].map(() => ({
    name: el("b"),
    average: el("span", { class: "hint" }),
    bars: el("div", { class: "terms-strip", "aria-hidden": "true" }),
  }));
  const parts = strips.flatMap(({ name, average, bars }) => [
    el("p", {}, name, " ", average),
    bars,
  ]);
  const why = el("div", { class: "spread" }, ...parts, caption);
  side.append(why);

  const newSpread = changes();
  /** Where the dots are drawn, and where they set out from. @type {number[][]} */
  let [now, from] = [[], []];
  let started = 0;
  /** @param {Data} data @param {{spreads: Spread[]}} lookup */
  const find = (data, { spreads }) =>
    spreads.find(({ stop }) => stop === (channel.value("dims") ?? data.stop)) ?? spreads[0];

  return {
    /** @param {Data} data */
    update(view, data, lookup) {
      why.hidden = view.served.withheld;
      const spread = find(data, lookup);
      if (!newSpread(spread.stop)) return;
      const still = !now.length || matchMedia("(prefers-reduced-motion: reduce)").matches;
      [from, started] = [now.length ? now : spread.percents, still ? -MOVE_MS : performance.now()];
      setText(count, (+spread.stop).toLocaleString("en-US"));
      setText(ratio, spread.ratio);
      setText(caption, spread.caption);
      for (const [i, { name, average, bars }] of strips.entries()) {
        const end = spread.ends[i];
        setText(name, data.names[i]);
        setText(average, end.average);
        bars.style.cssText = `--bar: ${data.colors[i]}; --mean: ${end.mean}%`;
        bars.replaceChildren(...end.bars.map((bar) => el("i", { style: `height: ${bar}%` })));
      }
    },

    /** @param {Data} data */
    draw(pen, plot, _view, data, lookup) {
      const { percents, ends } = find(data, lookup);
      const left = Math.max(0, 1 - (performance.now() - started) / MOVE_MS) ** 3;
      now = percents.map((to, i) => to + (from[i] - to) * left);
      if (left) redraw();
      /** @param {Pair} at @param {number} radius */
      const dot = (at, radius) => {
        const [x, y] = plot.toPixel(...at);
        pen.moveTo(x + radius * plot.zoom, y);
        pen.arc(x, y, radius * plot.zoom, 0, 2 * Math.PI);
      };
      pen.beginPath();
      for (const [row, percent] of now.slice(ends.length).entries()) dot([percent, row], 3);
      Object.assign(pen, { fillStyle: data.dot, globalAlpha: 0.75 });
      pen.fill();

      pen.globalAlpha = 1;
      for (const [i, { label }] of ends.entries()) {
        /** @type {Pair[]} */
        const [start, end, foot] = [
          [0, data.lanes[i]],
          [now[i], data.lanes[i]],
          [now[i], plot.window[2]],
        ];
        const line = { color: data.colors[i], text: "" };
        drawMark(pen, plot, { ...line, path: [end, foot], width: 1.5, dashed: true });
        drawMark(pen, plot, { ...line, path: [start, end], width: 4, dashed: false });
        pen.beginPath();
        dot(end, 7);
        pen.fillStyle = data.colors[i];
        pen.fill();
        // The name ends over its dot, or starts there if there is no room before it.
        const [x, y] = plot.toPixel(...end);
        const fits = x - plot.box.left > plot.fontSize * 11;
        pen.textAlign = fits ? "right" : "left";
        plot.label(pen, label, x + plot.fontSize * (fits ? -0.6 : 0.6), y - plot.fontSize * 0.55);
      }
    },
  };
}
