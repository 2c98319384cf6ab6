// The board as a PNG for slides: each plot under its verdict, rules, notice of a tie and legend.

import { el } from "./dom.js";
import { marker } from "./markers.js";
import { pen } from "./plot.js";

const WIDTH = 1920;
const LINE_EMS = 1.5;

/** @typedef {import("./plot.js").Plot} Plot */
/** A word or a legend's entry, and its place. @typedef {{text: string, font: string, style?: ClassStyle, x: number, y: number}} Piece */

/** @param {import("./board.js").Board} board */
export function savePicture(board) {
  const [panels, view] = [board.panels, board.view()];
  const [{ plot }] = panels;
  const { width: across, height: down } = plot.element.getBoundingClientRect();
  const [sheet, verdicts] = [pen(), board.shown("[role=status]")];
  const captions = panels.map((each, i) => caption(sheet, each.plot, view, verdicts[i] ?? ""));
  const head = Math.max(0, ...captions.flat().map(({ y }) => y)) + plot.fontSize;
  const scale = WIDTH / (across * panels.length);
  Object.assign(sheet.canvas, { width: WIDTH, height: Math.round((head + down) * scale) });
  sheet.scale(scale, scale);
  sheet.fillStyle = plot.paper;
  sheet.fillRect(0, 0, across * panels.length, head + down + 1);
  sheet.textBaseline = "middle";

  board.repaint(scale);
  for (const panel of panels) {
    for (const piece of captions[panel.plot.index]) write(sheet, panel.plot, piece);
    sheet.translate(0, head);
    for (const { canvas } of Object.values(panel.plot.layers))
      sheet.drawImage(canvas, 0, 0, across, down);
    if (view.served.handle !== "none") testPoint(sheet, panel.plot, view);
    sheet.translate(across, -head);
  }
  board.repaint();
  el("a", { href: sheet.canvas.toDataURL("image/png"), download: "knn-lab.png" }).click();
}

/**
 * Lay out what goes above a plot, wrapped to its width.
 * @param {CanvasRenderingContext2D} sheet @param {Plot} plot @param {View} view @param {string} verdict
 */
function caption(sheet, plot, { served, panels }, verdict) {
  const { panel, k, answer } = panels[plot.index];
  const { left, width } = plot.box;
  const em = plot.fontSize;
  const words = (/** @type {string} */ line) =>
    line
      .split(" ")
      .filter(Boolean)
      .map((text) => ({ text }));
  const title = [panel.title, served.answers || panel.rules ? `k = ${k}` : "", verdict];
  const slid = served.sliders
    .filter(({ setting }) => setting !== "k")
    .map(
      ({ label, texts, stops, setting }) =>
        `${label}: ${texts[stops.indexOf(served.values[setting])]}`,
    );
  /** @type {[{text: string, style?: ClassStyle}[], number, number][]} parts, weight and size */
  const paragraphs = [
    [words(title.filter(Boolean).join(" · ")), 600, em * 1.3],
    [words([...slid, ...served.stated].join(" · ")), 400, em],
    [words(answer?.notice ?? ""), 600, em],
    [served.legend ? panel.classes.map((style) => ({ text: style.name, style })) : [], 400, em],
  ];
  /** @type {Piece[]} */
  const pieces = [];
  let y = 0;
  for (const [parts, weight, size] of paragraphs) {
    const font = `${weight} ${size}px ${plot.font}`;
    let x = Number.POSITIVE_INFINITY;
    sheet.font = font;
    for (const part of parts) {
      const length = sheet.measureText(part.text).width + (part.style ? em * 1.3 : 0);
      if (x + length > left + width) [x, y] = [left, y + size * (y ? LINE_EMS : 1.2)];
      pieces.push({ ...part, font, x, y });
      x += length + size * (part.style ? 1.2 : 0.25);
    }
  }
  return pieces;
}

/** @param {CanvasRenderingContext2D} sheet @param {Plot} plot @param {Piece} piece */
function write(sheet, plot, { text, font, style, x, y }) {
  const em = plot.fontSize;
  if (style) {
    sheet.beginPath();
    marker(sheet, style.shape, x + em / 2, y, em * 0.4);
    sheet.fillStyle = style.color;
    sheet.fill();
  }
  const from = x + (style ? em * 1.3 : 0);
  Object.assign(sheet, { font, fillStyle: plot.ink, textAlign: "left" });
  sheet.fillText(text, from, y, plot.box.left + plot.box.width - from + 1);
}

/** @param {CanvasRenderingContext2D} sheet @param {Plot} plot @param {View} view */
function testPoint(sheet, plot, view) {
  const { panel, answer } = view.panels[plot.index];
  const winner = panel.classes[answer?.winner ?? -1];
  const [x, y] = plot.inside(plot.toPixel(view.x, view.y));
  sheet.beginPath();
  sheet.arc(x, y, 10 * plot.zoom, 0, 2 * Math.PI);
  sheet.fillStyle = winner?.color ?? plot.paper;
  sheet.fill();
  Object.assign(sheet, { strokeStyle: plot.ink, lineWidth: 3 * plot.zoom });
  sheet.stroke();
  const font = `800 ${13 * plot.zoom}px ${plot.font}`;
  Object.assign(sheet, { font, fillStyle: plot.ink, textAlign: "center" });
  if (!winner) sheet.fillText("?", x, y + plot.zoom);
}
