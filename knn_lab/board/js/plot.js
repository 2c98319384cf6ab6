// One plot's canvases, and the one transform between data and pixels.

import { el } from "./dom.js";

const ASPECT = 4 / 3;
/** With fewer pixels across than this, the data takes them all. */
const TIGHT = 600;

export class Plot {
  /** Bottom to top. Each is repainted only when what it shows has changed. */
  layers = { regions: pen(), neighborhood: pen(), points: pen() };
  element = el("div", { class: "plot" }, ...Object.values(this.layers).map(({ canvas }) => canvas));
  /** The data's rectangle, in pixels. */
  box = { left: 0, top: 0, width: 1, height: 1 };
  window = [0, 1, 0, 1];
  /** @type {Lens | undefined} */
  lens;
  ink = "";
  paper = "";
  font = "";
  fontSize = 0;
  /** Whether the y axis is labeled inside the box. */
  tight = false;
  /** Canvas pixels per CSS pixel. */
  density = 1;
  /** Counts the changes of size, window or theme, after which all must be repainted. */
  version = 0;
  #settings = "";
  #presented = false;

  /** @param {number} index among the board's panels */
  constructor(index) {
    this.index = index;
    Object.assign(this.element, { plot: this }); // so that tests can aim at a spot in the data
  }

  /** Marks grow with the plot, so that they can be seen from the back of a hall. */
  get zoom() {
    return Math.max(0.8, this.box.width / (this.#presented ? 560 : 680));
  }

  /**
   * Fill the width on offer, or less if that is taller than `room`.
   * @param {Served} served @param {number} room @param {number} density
   */
  fit(served, room, density) {
    const style = getComputedStyle(this.element);
    const size = Number.parseFloat(style.fontSize);
    const space = this.element.parentElement?.clientWidth ?? 0;
    const tight = space < TIGHT && !served.present;
    const [axis, bottom, rim] = [size * (served.present ? 3.6 : 3.9), size * 3, size * 0.6].map(
      Math.round,
    );
    const [left, right] = tight ? [1, 1] : [axis, rim];
    const width = Math.floor(
      Math.max(80, Math.min(space - left - right, (room - bottom - rim) * ASPECT)),
    );
    const height = Math.round(width / ASPECT);
    const paper = style.getPropertyValue("--paper");
    const settings = `${[width, left, size, served.window, style.color, paper, density]}`;
    if (settings === this.#settings) return;
    this.#settings = settings;
    this.version++;
    Object.assign(this, {
      tight,
      density,
      ink: style.color,
      paper,
      fontSize: size,
      font: style.fontFamily,
    });
    this.#presented = served.present;
    this.window = served.window;
    this.box = { left, top: rim, width, height };
    const [across, down] = [left + width + right, rim + height + bottom];
    Object.assign(this.element.style, { width: `${across}px`, height: `${down}px` });
    for (const layer of Object.values(this.layers)) {
      layer.canvas.width = Math.round(across * density);
      layer.canvas.height = Math.round(down * density);
      layer.scale(density, density);
    }
  }

  /** Show an addon's window and axes, or else the served window. @param {Served} served @param {Lens} [lens] */
  lookThrough(served, lens) {
    if (JSON.stringify(lens) !== JSON.stringify(this.lens)) this.version++;
    this.lens = lens;
    this.window = (lens ?? served).window;
  }

  /** @param {number} x @param {number} y @returns {Pair} */
  toPixel(x, y) {
    const [left, right, bottom, top] = this.window;
    return [
      this.box.left + ((x - left) / (right - left)) * this.box.width,
      this.box.top + ((top - y) / (top - bottom)) * this.box.height,
    ];
  }

  /** @param {Pair} pixel @returns {Pair} */
  toData([across, down]) {
    const [left, right, bottom, top] = this.window;
    return [
      left + ((across - this.box.left) / this.box.width) * (right - left),
      top - ((down - this.box.top) / this.box.height) * (top - bottom),
    ];
  }

  /** @param {PointSet} points @param {number} row */
  pixelOf(points, row) {
    return this.toPixel(points.X[2 * row], points.X[2 * row + 1]);
  }

  /** The nearest pixel inside the box. @param {Pair} pixel @returns {Pair} */
  inside([across, down]) {
    const { left, top, width, height } = this.box;
    return [
      Math.min(left + width, Math.max(left, across)),
      Math.min(top + height, Math.max(top, down)),
    ];
  }

  /**
   * Clear a layer and draw on it.
   * @param {keyof Plot["layers"]} name @param {(pen: CanvasRenderingContext2D) => void} draw
   */
  paint(name, draw) {
    const layer = this.layers[name];
    layer.clearRect(0, 0, layer.canvas.width / this.density, layer.canvas.height / this.density);
    layer.save();
    layer.font = `${this.fontSize}px ${this.font}`;
    layer.lineJoin = layer.lineCap = "round";
    draw(layer);
    layer.restore();
  }

  /** @param {CanvasRenderingContext2D} layer */
  clip(layer) {
    layer.beginPath();
    layer.rect(this.box.left, this.box.top, this.box.width, this.box.height);
    layer.clip();
  }

  /**
   * Text with a rim of background, legible over regions and lines.
   * @param {CanvasRenderingContext2D} layer @param {string} text @param {number} x @param {number} y
   */
  label(layer, text, x, y) {
    layer.save();
    layer.font = `600 ${this.fontSize * 1.1}px ${this.font}`;
    Object.assign(layer, {
      lineWidth: 4,
      strokeStyle: this.paper,
      fillStyle: this.ink,
      globalAlpha: 1,
    });
    layer.setLineDash([]);
    layer.strokeText(text, x, y);
    layer.fillText(text, x, y);
    layer.restore();
  }
}

export function pen() {
  return /** @type {CanvasRenderingContext2D} */ (el("canvas").getContext("2d"));
}
