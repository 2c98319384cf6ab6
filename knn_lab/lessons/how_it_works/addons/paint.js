// The test point leaves tiles of its verdict behind, until the regions can be seen and are filled in.

import { changes, el, setText } from "../../../board/js/dom.js";
import { drawMark } from "../../../board/js/scenery.js";
import { NOBODY } from "../../../board/js/wire.js";

const [COLUMNS, ROWS] = [32, 24]; // of tiles
const BRUSH = 2.6; // its radius, in tiles
const ENOUGH = 0.5 * COLUMNS * ROWS;

/**
 * @typedef {import("../../../board/js/plot.js").Plot} Plot
 * @typedef {{painted: boolean, cells: Pair[][]}} Painting the Voronoi cells are by row
 */

/** @param {AddonHost} host @returns {Addon} */
export default function ({ above, channel }) {
  const [fill, words] = [el("span"), el("p", { class: "hint" })];
  const track = el("span", { class: "track" }, fill);
  above.append(el("div", { class: "painting" }, words, track));
  /** Numbered row by row from the bottom left. @type {Set<number>} */
  const tiles = new Set();
  const tiled = /** @type {CanvasRenderingContext2D} */ (el("canvas").getContext("2d")); // the tiles so far, so that a frame draws only the new ones
  const [newCanvas, newState] = [changes(), changes()];
  /** @type {Pair | null} */
  let last = null;
  let [drawn, done] = [0, false];

  /** Paint the way to the test point, so that taps and quick drags leave no gaps. @param {View} view */
  function brush({ x, y, served: { window } }) {
    /** @type {Pair} */
    const to = [
      clamp((x - window[0]) / (window[1] - window[0])) * COLUMNS - 0.5,
      clamp((y - window[2]) / (window[3] - window[2])) * ROWS - 0.5,
    ];
    const from = last ?? to;
    const steps = Math.ceil(Math.max(...to.map((end, i) => Math.abs(end - from[i])))) + 1;
    for (let step = 1; step <= steps; step++) {
      const [across, up] = to.map((end, i) => from[i] + ((end - from[i]) * step) / steps);
      for (let tile = 0; tile < COLUMNS * ROWS; tile++) {
        const [right, higher] = [(tile % COLUMNS) - across, Math.floor(tile / COLUMNS) - up];
        if (right * right + higher * higher < BRUSH * BRUSH) tiles.add(tile);
      }
    }
    last = to;
  }

  return {
    /** @param {View} view @param {Painting} data */
    update(view, { painted }) {
      const resetting = channel.ops.some(({ op }) => op === "reset");
      if (newState(painted) || resetting) {
        tiles.clear();
        last = null;
        newCanvas();
      }
      if (!painted && !resetting && tiles.size < ENOUGH) brush(view);
      done = painted || tiles.size >= ENOUGH;
      if (done && !painted && !channel.holding && !channel.wishes.reveal) {
        channel.wish({ reveal: 1 });
      }
      track.hidden = done;
      fill.style.transform = `scaleX(${tiles.size / ENOUGH})`;
      const cells = view.k === 1 ? "Each cell belongs to the one penguin inside it." : "";
      const next = painted ? "Slide k down to 1 to see each penguin's own cell." : "";
      setText(
        words,
        done ? cells || next : "Each tile is a prediction. Paint until this bar is full.",
      );
    },

    /** @param {CanvasRenderingContext2D} pen @param {Plot} plot @param {View} view @param {Painting} data */
    draw(pen, plot, view, { cells }) {
      const [{ panel, regions, answer }] = view.panels;
      plot.layers.regions.canvas.dataset.painted = `${done}`;
      if (!regions) return;
      if (done) {
        if (view.k === 1) drawCells(pen, plot, cells, answer?.reach ?? -1);
        return drawNames(pen, plot, regions, panel.classes);
      }
      if (newCanvas(regions, plot.version)) {
        Object.assign(tiled.canvas, { width: pen.canvas.width, height: pen.canvas.height });
        tiled.scale(plot.density, plot.density);
        drawn = 0;
      }
      const { left, top, width, height } = plot.box;
      const size = width / COLUMNS;
      for (const tile of [...tiles].slice(drawn)) {
        const across = left + ((tile % COLUMNS) + 0.5) * size;
        const down = top + height - (Math.floor(tile / COLUMNS) + 0.5) * size;
        const { color } = panel.classes[verdictAt(regions, plot.toData([across, down]))];
        Object.assign(tiled, { fillStyle: color, globalAlpha: 0.26 });
        tiled.fillRect(across - 0.45 * size, down - 0.45 * size, 0.9 * size, 0.9 * size);
      }
      drawn = tiles.size;
      pen.globalCompositeOperation = "destination-over";
      pen.resetTransform();
      pen.drawImage(tiled.canvas, 0, 0);
    },
  };
}

/** @param {number} share */
const clamp = (share) => Math.max(0, Math.min(1, share));

/** The class at the lattice position nearest to a spot on the board. @param {Regions} regions @param {Pair} at */
function verdictAt({ xs, ys, verdicts }, [x, y]) {
  const column = Math.round((x - xs[0]) / (xs[1] - xs[0]));
  return verdicts[Math.round((y - ys[0]) / (ys[1] - ys[0])) * xs.length + column] & NOBODY;
}

/** @param {CanvasRenderingContext2D} pen @param {Plot} plot @param {Pair[][]} cells @param {number} lit */
function drawCells(pen, plot, cells, lit) {
  const line = { text: "", color: "", dashed: false };
  pen.globalAlpha = 0.3;
  drawMark(pen, plot, { ...line, path: cells.flatMap((cell) => [...cell, null]), width: 1 });
  pen.globalAlpha = 1;
  if (cells[lit]) drawMark(pen, plot, { ...line, path: cells[lit], width: 2.5 });
}

/**
 * Name three regions and a boundary, along the top and the bottom, where no penguin lives.
 * @param {CanvasRenderingContext2D} pen @param {Plot} plot @param {Regions} regions @param {ClassStyle[]} classes
 */
function drawNames(pen, plot, regions, classes) {
  const { left, top, width, height } = plot.box;
  const em = plot.fontSize;
  const classAt = (/** @type {Pair} */ pixel) => verdictAt(regions, plot.toData(pixel));
  /** @type {Pair[]} */
  const spots = [
    [left + 0.3 * width, top + 0.13 * height],
    [left + 0.24 * width, top + 0.86 * height],
    [left + 0.84 * width, top + 0.7 * height],
  ];
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  for (const spot of spots) plot.label(pen, `${classes[classAt(spot)].name} region`, ...spot);
  const down = top + height - em;
  for (let across = left + width - 1; across > left; across--) {
    if (classAt([across, down]) === classAt([across + 1, down])) continue;
    pen.textAlign = "right";
    return plot.label(pen, "decision boundary →", across, down);
  }
}
