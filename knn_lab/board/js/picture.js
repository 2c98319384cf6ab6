// The board as a PNG for slides: each plot under its verdict and legend.

import { el } from "./dom.js";
import { marker } from "./markers.js";
import { pen } from "./plot.js";

const WIDTH = 1920;

/** @param {import("./board.js").Board} board */
export function savePicture(board) {
  const [panels, view] = [board.panels, board.view()];
  const [{ plot }] = panels;
  const { width: across, height: down } = plot.element.getBoundingClientRect();
  const [head, scale] = [plot.fontSize * 4.6, WIDTH / (across * panels.length)];
  const sheet = pen();
  Object.assign(sheet.canvas, { width: WIDTH, height: Math.round((head + down) * scale) });
  sheet.scale(scale, scale);
  sheet.fillStyle = plot.paper;
  sheet.fillRect(0, 0, across * panels.length, head + down + 1);

  board.repaint(scale);
  const verdicts = board.shown("[role=status]");
  for (const panel of panels) {
    caption(sheet, panel.plot, view, verdicts[panel.plot.index] ?? "");
    sheet.translate(0, head);
    for (const { canvas } of Object.values(panel.plot.layers))
      sheet.drawImage(canvas, 0, 0, across, down);
    if (view.served.handle !== "none") testPoint(sheet, panel.plot, view);
    sheet.translate(across, -head);
  }
  board.repaint();
  el("a", { href: sheet.canvas.toDataURL("image/png"), download: "knn-lab.png" }).click();
}

/** @param {CanvasRenderingContext2D} sheet @param {import("./plot.js").Plot} plot @param {View} view @param {string} verdict */
function caption(sheet, plot, view, verdict) {
  const { panel, k } = view.panels[plot.index];
  const em = plot.fontSize;
  Object.assign(sheet, {
    font: `600 ${em * 1.3}px ${plot.font}`,
    textBaseline: "middle",
    fillStyle: plot.ink,
  });
  const words = [panel.title, panel.rules ? `k = ${k}` : "", verdict].filter(Boolean).join("  ·  ");
  sheet.fillText(words, plot.box.left, em * 1.6, plot.box.width);
  sheet.font = `${em}px ${plot.font}`;
  let left = plot.box.left + em / 2;
  for (const { name, shape, color } of view.served.legend ? panel.classes : []) {
    sheet.beginPath();
    marker(sheet, shape, left, em * 3.6, em * 0.4);
    sheet.fillStyle = color;
    sheet.fill();
    sheet.fillStyle = plot.ink;
    sheet.fillText(name, left + em * 0.8, em * 3.6);
    left += sheet.measureText(name).width + em * 2.4;
  }
}

/** @param {CanvasRenderingContext2D} sheet @param {import("./plot.js").Plot} plot @param {View} view */
function testPoint(sheet, plot, view) {
  const { panel, answer } = view.panels[plot.index];
  sheet.beginPath();
  sheet.arc(...plot.inside(plot.toPixel(view.x, view.y)), 10 * plot.zoom, 0, 2 * Math.PI);
  sheet.fillStyle = panel.classes[answer?.winner ?? -1]?.color ?? plot.paper;
  sheet.fill();
  Object.assign(sheet, { strokeStyle: plot.ink, lineWidth: 3 * plot.zoom });
  sheet.stroke();
}
