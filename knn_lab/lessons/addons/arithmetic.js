// Lines of working beside the plot, and their marks on it: see knn_lab/lessons/arithmetic.py.

import { button, changes, el, setAttribute, setText } from "../../board/js/dom.js";
import { swatch } from "../../board/js/markers.js";
import { markerSize } from "../../board/js/scenery.js";

/**
 * @typedef {(string | number)[]} Words
 * @typedef {{head?: Words, work?: Words, result?: Words, bar?: number, look?: string, value?: string}} Line
 * @typedef {{row: number, text?: string, dashed?: boolean}} Spoke
 * @typedef {{heading?: string, lines?: Line[], note?: string, spokes?: Spoke[], ring?: number, legs?: [number, string, string]}} Sheet
 * @typedef {import("../../board/js/plot.js").Plot} Plot
 */

/** @param {AddonHost} host @returns {Addon} */
export default function (host) {
  const heading = el("p", { class: "heading" });
  const lines = el("div", { class: "lines", role: "group" });
  const note = el("p", { class: "note hint" });
  const buttons = el("div", { class: "row" });
  const element = el("div", { class: "arithmetic" }, heading, lines, note, buttons);
  host.above.append(element);
  const newSheet = changes();
  const newButtons = changes();
  /** @type {ReturnType<typeof lineView>[]} */
  const views = [];
  /** @type {any} */
  let latest;

  /** @param {Sheet} sheet @param {ClassStyle[]} classes */
  function write({ lines: wanted = [], ...sheet }, classes) {
    setText(heading, sheet.heading ?? "");
    setAttribute(lines, "aria-label", sheet.heading ?? "");
    setText(note, sheet.note ?? "");
    note.hidden = sheet.note === undefined;
    // Lines are rewritten in place, so that the keyboard's focus stays on them.
    while (views.length > wanted.length) views.pop()?.element.remove();
    wanted.forEach((line, i) => {
      if (!views[i]) {
        views[i] = lineView((value) => host.channel.wish({ [latest.pick[0]]: value }));
        lines.append(views[i].element);
      }
      views[i].write(line, classes);
    });
  }

  return {
    update(view, data, lookup) {
      latest = data;
      const sheet = find(view, data, lookup);
      setAttribute(element, "data-waiting", !sheet);
      if (sheet && newSheet(sheet)) write(sheet, view.panels[0].panel.classes);
      const picked = data.pick && (host.channel.value(data.pick[0]) ?? data.pick[1]);
      for (const { radio } of views) radio.checked = radio.value === picked;

      /** @type {[string, object | null][]} */
      const wanted = data.buttons ?? [];
      if (newButtons(wanted.length)) {
        const press = (/** @type {number} */ i) => host.channel.wish(latest.buttons[i][1]);
        buttons.replaceChildren(...wanted.map((_, i) => button("", () => press(i))));
      }
      buttons.querySelectorAll("button").forEach((each, i) => {
        setText(each, wanted[i][0]);
        each.disabled = !wanted[i][1];
      });
    },

    draw(pen, plot, view, data, lookup) {
      const sheet = find(view, data, lookup);
      if (sheet) draw(pen, plot, view, sheet);
    },
  };
}

/** @param {View} view @param {any} data @param {any} lookup @returns {Sheet | undefined} */
function find(view, data, lookup) {
  if (view.stale) return undefined;
  if (data.fixed || view.resting) return data.fixed ?? data.resting[view.k];
  return view.k === +view.served.values.k ? lookup?.sheets[view.cell] : undefined;
}

/** @param {(value: string) => void} pick */
function lineView(pick) {
  const radio = el("input", { type: "radio", name: "arithmetic" });
  radio.onchange = () => pick(radio.value);
  const [head, work, result] = ["name", "work", "result"].map((name) =>
    el("span", { class: name }),
  );
  const element = el("label", { class: "line" }, radio, head, work, result);
  return {
    element,
    radio,
    /** @param {Line} line @param {ClassStyle[]} classes */
    write(line, classes) {
      radio.hidden = line.value === undefined;
      radio.value = line.value ?? "";
      setAttribute(element, "data-look", line.look ?? "");
      head.replaceChildren(...nodes(line.head, classes));
      result.replaceChildren(...nodes(line.result, classes));
      if (line.bar === undefined) return work.replaceChildren(...nodes(line.work, classes, true));
      work.replaceChildren(el("span", { class: "length", style: `width: ${100 * line.bar}%` }));
    },
  };
}

/**
 * @param {Words | undefined} words @param {ClassStyle[]} classes
 * @param {boolean} [unnamed] markers stand alone, so a screen reader needs their names
 */
function nodes(words = [], classes = [], unnamed = false) {
  return words.map((part) => {
    if (typeof part === "string") return part;
    const name = unnamed ? [el("i", { class: "unseen" }, `${classes[part].name} `)] : [];
    return el("span", {}, swatch(classes[part]), ...name);
  });
}

/** @param {CanvasRenderingContext2D} pen @param {Plot} plot @param {View} view @param {Sheet} sheet */
function draw(pen, plot, view, { ring, legs, spokes = [] }) {
  const { points, panel } = view.panels[plot.index];
  const from = plot.toPixel(view.x, view.y);
  /** @param {Pair[]} path @param {string} color @param {number} width @param {boolean} dashed */
  const stroke = (path, color, width, dashed) => {
    Object.assign(pen, { strokeStyle: color, lineWidth: width * plot.zoom });
    pen.setLineDash(dashed ? [3 * plot.zoom, 6 * plot.zoom] : []);
    pen.beginPath();
    for (const at of path) pen.lineTo(...at);
    pen.stroke();
  };
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });

  if (ring) {
    pen.beginPath();
    pen.arc(...from, plot.toPixel(view.x + ring, view.y)[0] - from[0], 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: plot.ink, globalAlpha: 0.7, lineWidth: 1.4 * plot.zoom });
    pen.stroke();
    pen.globalAlpha = 1;
  }
  for (const { row, dashed = false } of spokes) {
    stroke([from, plot.pixelOf(points, row)], panel.classes[points.y[row]].color, 2, dashed);
  }
  if (legs) {
    const to = plot.pixelOf(points, legs[0]);
    const [right, down] = [to[0] - from[0], to[1] - from[1]];
    const gap = plot.fontSize * 0.9;
    if (right && down) {
      stroke([from, [to[0], from[1]], to], plot.ink, 1.4, true);
      plot.label(pen, legs[1], from[0] + right / 2, from[1] - Math.sign(down) * gap);
      plot.label(pen, legs[2], to[0] + Math.sign(right) * gap * 1.2, from[1] + down / 2);
    }
  }
  for (const { row, text } of spokes) {
    if (text) plot.label(pen, text, ...labelSpot(pen, plot, from, points, row, text));
  }
}

/**
 * Past the end of a spoke, clear of the point's name and of the plot's edge.
 * @param {CanvasRenderingContext2D} pen @param {Plot} plot @param {Pair} from
 * @param {PointSet} points @param {number} row @param {string} text @returns {Pair}
 */
function labelSpot(pen, plot, from, points, row, text) {
  const [x, y] = plot.pixelOf(points, row);
  const [halfWidth, halfHeight] = [pen.measureText(text).width * 0.6, plot.fontSize * 0.55];
  const gap = markerSize(plot, points) * 1.5 + 2;
  let angle = Math.atan2(y - from[1], x - from[0]);
  if (points.names[row] && angle <= 0 && angle >= -Math.PI / 2) angle = Math.PI / 4;
  const { left, top, width, height } = plot.box;
  const within = (/** @type {number[]} */ ...three) => three.sort((a, b) => a - b)[1];
  const [across, down] = [Math.cos(angle), Math.sin(angle)].map((part) =>
    within(-1, part * 1.3, 1),
  );
  const wanted = x + across * (gap + halfWidth);
  const middle = within(left + halfWidth, wanted, left + width - halfWidth);
  // Pushed back by the edge, it would cover its point, so it goes right over or under it.
  const drop = middle === wanted ? down : Math.sign(down) || -1;
  return [
    middle,
    within(top + halfHeight, y + drop * (gap + halfHeight), top + height - halfHeight),
  ];
}
