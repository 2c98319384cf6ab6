// The bottom layer: decision regions, hatched where a tie matters.

import { contours } from "./contours.js";
import { pen } from "./plot.js";
import { DISTANCE_TIE, NOBODY, VOTE_TIE } from "./wire.js";

/** @type {WeakMap<Regions, {classes: Map<number, Path2D>, tied: Path2D | undefined}>} */
const traced = new WeakMap();

/**
 * @param {CanvasRenderingContext2D} layer @param {import("./plot.js").Plot} plot
 * @param {Regions} regions @param {ClassStyle[]} classes @param {boolean} shaded
 */
export function drawRegions(layer, plot, regions, classes, shaded) {
  const { xs, ys, verdicts, votes } = regions;
  const outlines = traced.get(regions) ?? {
    classes: contours((cell) => verdicts[cell] & NOBODY, xs.length, ys.length),
    tied: contours(
      (cell) => +!!(verdicts[cell] & (VOTE_TIE | DISTANCE_TIE)),
      xs.length,
      ys.length,
    ).get(1),
  };
  traced.set(regions, outlines);

  const [[left, bottom], [across, up]] = [plot.toPixel(xs[0], ys[0]), plot.toPixel(xs[1], ys[1])];
  const toPixels = new DOMMatrix([across - left, 0, 0, up - bottom, left, bottom]);
  const placed = (/** @type {Path2D} */ outline) => {
    const path = new Path2D();
    path.addPath(outline, toPixels);
    return path;
  };
  const areas = classes.flatMap(({ color }, c) => {
    const outline = outlines.classes.get(c);
    return outline ? [{ color, path: placed(outline) }] : [];
  });

  plot.clip(layer);
  layer.globalAlpha = shaded && votes ? 0.42 : 0.19;
  for (const { color, path } of areas) {
    layer.fillStyle = color;
    layer.fill(path);
  }
  if (shaded && votes) {
    layer.save();
    layer.transform(toPixels.a, 0, 0, toPixels.d, toPixels.e, toPixels.f);
    Object.assign(layer, { globalAlpha: 1, globalCompositeOperation: "destination-in" });
    layer.drawImage(shares(regions, votes, classes.length), -0.5, -0.5);
    layer.restore();
  }
  if (outlines.tied) {
    layer.globalAlpha = 0.4;
    layer.fillStyle = hatching(layer, plot);
    layer.fill(placed(outlines.tied));
  }
  Object.assign(layer, { globalAlpha: 0.55, lineWidth: 1, lineJoin: "bevel", lineCap: "butt" });
  for (const { color, path } of areas) {
    layer.strokeStyle = color;
    layer.stroke(path);
  }
}

/**
 * A pixel per lattice point, as opaque as the winner's share is large.
 * @param {Regions} regions @param {Uint16Array} votes @param {number} classes
 */
function shares({ xs, ys, verdicts }, votes, classes) {
  const image = new ImageData(xs.length, ys.length);
  const cells = verdicts.length;
  for (let cell = 0; cell < cells; cell++) {
    let total = 0;
    for (let c = 0; c < classes; c++) total += votes[c * cells + cell];
    const share = votes[(verdicts[cell] & NOBODY) * cells + cell] / total;
    image.data[4 * cell + 3] = 255 * (0.1 + 0.9 * share ** 3);
  }
  const mask = pen();
  Object.assign(mask.canvas, { width: xs.length, height: ys.length });
  mask.putImageData(image, 0, 0);
  return mask.canvas;
}

/** @param {CanvasRenderingContext2D} layer @param {import("./plot.js").Plot} plot */
function hatching(layer, plot) {
  const tile = pen();
  const size = Math.round(7 * plot.zoom * plot.density);
  Object.assign(tile.canvas, { width: size, height: size });
  Object.assign(tile, { strokeStyle: plot.ink, lineWidth: size / 7 });
  for (const shift of [-size, 0, size]) {
    tile.moveTo(shift - size, 2 * size);
    tile.lineTo(shift + 2 * size, -size);
  }
  tile.stroke();
  const pattern = /** @type {CanvasPattern} */ (layer.createPattern(tile.canvas, "repeat"));
  pattern.setTransform(new DOMMatrix().scale(1 / plot.density));
  return pattern;
}
