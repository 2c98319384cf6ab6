// The boundaries that several samples give at this k, and a button that draws another sample.

import { contours } from "../../../board/js/contours.js";
import { button, el, setText } from "../../../board/js/dom.js";

/**
 * `orange` is (samples, ks, lattice positions), the newest sample last.
 * @typedef {Grid & {ks: number[], orange: Uint8Array}} Samples
 */

/** Per k, an outline for each sample. @type {WeakMap<Samples, Path2D[][]>} */
const traced = new WeakMap();

/** @param {Samples} samples @param {number} stop */
function outlines(samples, stop) {
  const { xs, ys, ks, orange } = samples;
  const cells = xs.length * ys.length;
  const known = traced.get(samples) ?? [];
  traced.set(samples, known);
  known[stop] ??= Array.from({ length: orange.length / cells / ks.length }, (_, sample) => {
    const start = (sample * ks.length + stop) * cells;
    return contours((cell) => orange[start + cell], xs.length, ys.length).get(1) ?? new Path2D();
  });
  return known[stop];
}

/** @param {AddonHost} host @returns {Addon} */
export default function ({ head, side, channel }) {
  let next = 0;
  const fresh = button("Draw a fresh sample", () => channel.wish({ sample: next }));
  fresh.className = "primary";
  const [line, error] = [el("i"), el("p", { class: "error" })];
  head(0).append(el("p", { class: "hint outlines" }, line, "One boundary per sample"));
  side.append(
    el("p", { class: "hint" }, "Both are areas, not parts of the error."),
    error,
    el("div", { class: "row fresh" }, fresh),
  );
  return {
    /** @param {{next: number, color: string, errors: string[]}} data @param {Samples} samples */
    update(view, data, samples) {
      next = data.next;
      line.style.borderColor = data.color;
      setText(error, data.errors[samples.ks.indexOf(view.k)] ?? "…");
    },
    /** @param {{color: string}} data @param {Samples} samples */
    draw(pen, plot, view, data, samples) {
      const { xs, ys, ks } = samples;
      const [left, bottom] = plot.toPixel(xs[0], ys[0]);
      const [across, up] = plot.toPixel(xs[1], ys[1]);
      const toPixels = new DOMMatrix([across - left, 0, 0, up - bottom, left, bottom]);
      const all = outlines(samples, ks.indexOf(view.k));
      all.forEach((outline, sample) => {
        const [path, newest] = [new Path2D(), sample === all.length - 1];
        path.addPath(outline, toPixels);
        Object.assign(pen, { globalAlpha: 0.05, fillStyle: view.panels[0].panel.classes[1].color });
        pen.fill(path);
        Object.assign(pen, {
          globalAlpha: newest ? 1 : 0.65,
          lineWidth: plot.zoom * (newest ? 3 : 1.2),
          lineJoin: "bevel",
          strokeStyle: data.color,
        });
        pen.stroke(path);
      });
    },
  };
}
