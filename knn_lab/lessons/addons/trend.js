// A small line chart whose marker follows a slider in the same frame. See knn_lab/lessons/readouts.py.

import { changes, el, setText } from "../../board/js/dom.js";

/**
 * Positions are percents of the chart, from its left and from its top.
 * @typedef {{setting: string, stops: string[], across: number[], alt: string, title: string,
 *   note: string, ends: string[], xTicks: [number, string][], yTicks: [number, string][],
 *   lines: {color: string, down: number[]}[]}} Trend
 */

/** @param {string} tag @param {Record<string, string>} attributes */
function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {Trend} data */
function backdrop({ across, lines, xTicks, yTicks, title, ends }) {
  const picture = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  for (const [at] of yTicks) picture.append(svg("path", { d: `M0 ${at}H100` }));
  for (const { color, down } of lines.toReversed()) {
    const points = down.map((at, i) => `${across[i]},${at}`).join(" ");
    picture.append(svg("polyline", { points, stroke: color }));
  }
  return [
    picture,
    ...xTicks.map(([at, text]) => el("span", { class: "across", style: `left: ${at}%` }, text)),
    ...yTicks.map(([at, text]) => el("span", { class: "down", style: `top: ${at}%` }, text)),
    el("p", { class: "along" }, el("span", {}, title), ...ends.map((end) => el("b", {}, end))),
  ];
}

/** @param {AddonHost} host @returns {Addon} */
export default function ({ side, channel }) {
  const chart = side.appendChild(el("div", { class: "trend", role: "img" }));
  const note = side.appendChild(el("p", { class: "hint" }));
  const marker = el("div", { class: "marker" });
  const [newReply, newChart] = [changes(), changes()];
  return {
    /** @param {Trend} data */
    update(view, data) {
      setText(note, data.note);
      note.hidden = !data.note || view.served.present;
      if (newReply(data) && newChart(JSON.stringify(data))) {
        const dots = data.lines.map(({ color }) => el("i", { style: `background: ${color}` }));
        marker.replaceChildren(...dots);
        chart.replaceChildren(...backdrop(data), marker);
        chart.ariaLabel = [data.alt, data.ends.join(" on the left, ")].join(" ").trim();
      }
      const stop = data.stops.indexOf(channel.value(data.setting));
      marker.hidden = stop < 0;
      marker.style.left = `${data.across[stop]}%`;
      for (const [i, dot] of [...marker.querySelectorAll("i")].entries()) {
        dot.style.top = `${data.lines[i].down[stop]}%`;
      }
    },
  };
}
