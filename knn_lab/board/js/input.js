// Pointer and keyboard on a plot. Every drag can also be done by taps, or by keys.

import { markerSize } from "./scenery.js";

const DRAG_PIXELS = 4;
const DOUBLE_CLICK_MS = 500;
/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {import("./plot.js").Plot} plot @param {HTMLElement} handle
 * @param {import("./board.js").Board} board
 */
export function listen(plot, handle, board) {
  const { channel, tools } = board;
  const { element } = plot;
  const movable = () => ["free", "x"].includes(channel.served.handle);
  const points = () => board.view().panels[plot.index].points;

  /** @param {{clientX: number, clientY: number}} event @returns {Pair} */
  const pixel = ({ clientX, clientY }) => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  /** The grid position nearest to a spot, moved by some steps. @param {Pair} at @returns {Pair} */
  const snapped = ([x, y], [across, up] = [0, 0]) => {
    const { grid, window } = channel.served;
    return [
      snap(grid.xs, x, across, window[0], window[1]),
      snap(grid.ys, y, up, window[2], window[3]),
    ];
  };

  /** @param {Pair} at */
  const moveTo = ([x, y]) => channel.wish(channel.served.handle === "x" ? { x } : { x, y });

  /** The training point under a pixel, or -1. @param {Pair} at @param {boolean} finger */
  const hit = ([x, y], finger) => {
    const shown = points();
    let [found, within] = [-1, Math.max(finger ? 22 : 12, markerSize(plot, shown) * 1.4)];
    for (let row = 0; row < shown.y.length; row++) {
      const [across, down] = plot.pixelOf(shown, row);
      const off = Math.hypot(across - x, down - y);
      if (off < within) [found, within] = [row, off];
    }
    return found;
  };

  /** Among many tools, a finger needs Move to be chosen, so that the page still scrolls. */
  const grabs = (/** @type {boolean} */ finger) =>
    channel.served.tools.includes("move") &&
    channel.rowsKnown &&
    (tools.active === "move" || (!tools.active && (!finger || channel.served.tools.length === 1)));

  /** @type {{id: number, start: Pair, offset: Pair, row: number, mode: "point" | "training" | "tap", moved: boolean} | null} */
  let gesture = null;

  /** The last use of the tool in the hand. */
  let tapped = { at: [0, 0], time: Number.NEGATIVE_INFINITY };
  tools.element.addEventListener("change", () => (tapped.time = Number.NEGATIVE_INFINITY));

  /** Pointer events do not count clicks. @param {PointerEvent} event @param {Pair} at */
  const isSecondClick = ({ timeStamp, pointerType }, at) => {
    const { at: before, time } = tapped;
    tapped = { at, time: timeStamp };
    const slip = Math.hypot(at[0] - before[0], at[1] - before[1]);
    return timeStamp - time < DOUBLE_CLICK_MS && slip <= (pointerType === "touch" ? 12 : 4);
  };

  element.onpointerdown = (event) => {
    if (gesture || event.button !== 0 || /** @type {Element} */ (event.target).matches(".pick"))
      return;
    const [start, finger] = [pixel(event), event.pointerType === "touch"];
    const row = hit(start, finger);
    gesture = { id: event.pointerId, start, offset: [0, 0], row, mode: "tap", moved: false };
    let grabbed = start;
    if (event.target === handle && movable()) {
      gesture.mode = "point";
      grabbed = plot.inside(plot.toPixel(board.view().x, board.view().y));
    } else if (row >= 0 && grabs(finger)) {
      gesture.mode = "training";
      grabbed = plot.pixelOf(points(), row);
    } else if (!finger && !tools.active && movable() && `${plot.inside(start)}` === `${start}`) {
      gesture.mode = "point";
    }
    gesture.offset = [grabbed[0] - start[0], grabbed[1] - start[1]];
    if (gesture.mode !== "tap") element.setPointerCapture(event.pointerId);
    if (gesture.mode === "point") {
      event.preventDefault();
      handle.focus({ preventScroll: true, focusVisible: false });
      channel.hold("point");
      if (event.target !== handle) moveTo(snapped(plot.toData(start)));
    }
  };

  element.addEventListener(
    "touchstart",
    (event) => gesture?.mode === "training" && event.preventDefault(),
    { passive: false },
  );

  element.onpointermove = (event) => {
    const at = pixel(event);
    if (!gesture) {
      const row = event.target === handle ? -1 : hit(at, false);
      element.style.cursor = row >= 0 && grabs(false) ? "move" : "";
      return board.light(row);
    }
    if (event.pointerId !== gesture.id) return;
    const { start, offset, mode, row } = gesture;
    gesture.moved ||= Math.hypot(at[0] - start[0], at[1] - start[1]) > DRAG_PIXELS;
    const to = snapped(plot.toData([at[0] + offset[0], at[1] + offset[1]]));
    if (mode === "point") moveTo(to);
    if (mode === "training" && gesture.moved) {
      channel.hold("training", { op: "edit", row, point: [...to, points().y[row]] });
    }
  };

  element.onpointerup = element.onpointercancel = (event) => {
    if (event.pointerId !== gesture?.id) return;
    const { start, mode, moved, row } = gesture;
    const cancelled = event.type === "pointercancel";
    gesture = null;
    if (channel.served.present) handle.blur(); // or it would take the arrow keys that change k
    if (channel.held && !cancelled) channel.drop(channel.held);
    else if (mode !== "tap") channel.hold(null);
    const [nearX, nearY] = plot.inside(start);
    if (moved || cancelled || Math.abs(nearX - start[0]) + Math.abs(nearY - start[1]) > 8) return;
    const at = snapped(plot.toData(start));
    if (tools.active) {
      if (!isSecondClick(event, start)) tools.use(at, row, points());
    } else if (mode !== "point" && movable()) moveTo(at);
  };

  element.onpointerleave = () => {
    if (gesture?.mode === "tap") gesture = null;
    board.light(-1);
  };

  handle.onkeydown = (event) => {
    const { x, y } = board.view();
    const arrow = ARROWS[event.key];
    if (arrow && movable()) {
      const steps = event.shiftKey ? 10 : 1;
      channel.linger("point");
      moveTo(snapped([x, y], [arrow[0] * steps, arrow[1] * steps]));
    } else if (event.key === "Enter" && tools.active) {
      if (!event.repeat) tools.use([x, y], hit(plot.toPixel(x, y), true), points());
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
}

/**
 * The value nearest to `at`, or `steps` further on, among those from `low` to `high`.
 * @param {number[]} values evenly spaced @param {number} at @param {number} steps
 * @param {number} low @param {number} high
 */
function snap(values, at, steps, low, high) {
  const [first, last] = [values.findIndex((v) => v >= low), values.findLastIndex((v) => v <= high)];
  const nearest = Math.round((at - values[0]) / (values[1] - values[0]));
  return values[Math.max(first, Math.min(last, nearest + steps))];
}
