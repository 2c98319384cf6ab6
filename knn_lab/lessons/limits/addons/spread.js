// Every point's distance from the test point as features are added, and the squared gaps that
// make up the nearest and the farthest. See knn_lab/lessons/limits/spread.py.

import { changes, el, setText } from "../../../board/js/dom.js";

const MOVE_MS = 700;

/**
 * `percents` has one entry for each point, and `ends` has the nearest and then the farthest.
 * @typedef {{row: number, bars: number[], mean: number, label: string, average: string}} End
 * @typedef {{stop: string, caption: string, ratio: string, percents: number[], ends: End[]}} Spread
 * @typedef {{stop: string, dot: string, colors: string[], names: string[]}} Data
 */

/** @param {AddonHost} host @returns {Addon} */
export default function ({ head, side, channel, redraw }) {
  const [ratio, caption] = [el("b"), el("p", { class: "hint" })];
  const status = { class: "ratio", role: "status", "aria-live": "off" };
  head(0).append(el("p", status, "The nearest is ", ratio, " as far away as the farthest."));
  const strips = [0, 1].map(() => ({
    name: el("b"),
    average: el("span", { class: "hint" }),
    bars: el("div", { class: "terms-strip", "aria-hidden": "true" }),
  }));
  const parts = strips.flatMap(({ name, average, bars }) => [el("p", {}, name, " ", average), bars]);
  side.append(el("div", { class: "spread" }, ...parts, caption));

  const newSpread = changes();
  /** Where the dots are drawn, and where they set out from. @type {number[][]} */
  let [now, from] = [[], []];
  let started = 0;
  /** @param {Data} data @param {{spreads: Spread[]}} lookup */
  const find = (data, { spreads }) =>
    spreads.find(({ stop }) => stop === (channel.value("dims") ?? data.stop)) ?? spreads[0];

  return {
    /** @param {Data} data */
    update(_view, data, lookup) {
      const spread = find(data, lookup);
      if (!newSpread(spread.stop)) return;
      const still = !now.length || matchMedia("(prefers-reduced-motion: reduce)").matches;
      [from, started] = [now.length ? now : spread.percents, still ? -MOVE_MS : performance.now()];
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
      now = percents.map((to, row) => to + (from[row] - to) * left);
      if (left) redraw();
      /** @param {number} row @param {number} radius */
      const dot = (row, radius) => {
        const [x, y] = plot.toPixel(now[row], row + 1);
        pen.moveTo(x + radius * plot.zoom, y);
        pen.arc(x, y, radius * plot.zoom, 0, 2 * Math.PI);
      };
      pen.beginPath();
      for (const row of now.keys()) dot(row, 2.8);
      Object.assign(pen, { fillStyle: data.dot, globalAlpha: 0.75 });
      pen.fill();

      Object.assign(pen, { globalAlpha: 1, lineWidth: 2.5 * plot.zoom, textAlign: "left" });
      for (const [i, { row, label }] of ends.entries()) {
        const [start, y] = plot.toPixel(0, row + 1);
        pen.fillStyle = pen.strokeStyle = data.colors[i];
        pen.beginPath();
        pen.moveTo(start, y);
        pen.lineTo(...plot.toPixel(now[row], row + 1));
        pen.stroke();
        pen.beginPath();
        dot(row, 7);
        pen.fill();
        // The upper line's name goes over it and the lower's under it, so that they never meet.
        const over = row > ends[1 - i].row;
        plot.label(pen, label, start + plot.fontSize / 2, y + plot.fontSize * (over ? -0.7 : 1.5));
      }
    },
  };
}
