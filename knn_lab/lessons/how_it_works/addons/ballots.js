// One prediction in slow motion: a ring grows, catches k points, and their votes drop into bars.
// It only replays the ranking that Python sent, and it stands in for the board's own readout.

import { button, changes, el, setAttribute, setText } from "../../../board/js/dom.js";
import { swatch } from "../../../board/js/markers.js";
import { halo } from "../../../board/js/neighborhood.js";

const GROW_MS = 1250;
const DROP_MS = 600;

/** @typedef {import("../../../board/js/plot.js").Plot} Plot */

/** @param {AddonHost} host @returns {Addon} */
export default function (host) {
  const name = el("strong");
  const status = { role: "status", "aria-live": "off", class: "verdict" };
  const [bars, notice] = [el("div", { class: "bars" }), el("p", { class: "tie" })];
  const verdict = el("p", status, el("span", {}, "Predicted: ", name));
  const element = el("div", { class: "ballots" }, verdict, bars, notice);
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const again = button("Watch it again", () => {
    began = "due";
    host.redraw();
  });
  host.side.append(el("div", { class: "row" }, again));
  const [newScene, newBars, newWinner] = [changes(), changes(), changes()];
  /** @type {{track: HTMLElement, count: HTMLElement}[]} */
  let rows = [];
  /** When the motion began. It is "due" until there is an answer in sight to play.
   * @type {number | "due" | null} */
  let began = "due";
  let [age, inSight] = [0, false];
  /** The ballots that are in the air or have landed, by rank. @type {HTMLElement[]} */
  let cast = [];
  const watcher = new IntersectionObserver(
    (seen) => {
      inSight = (seen.at(-1)?.intersectionRatio ?? 0) >= 0.5;
      host.redraw();
    },
    { threshold: 0.5 },
  );

  /** @param {ClassStyle[]} classes */
  function emptyBars(classes) {
    cast = [];
    rows = classes.map(() => ({ track: el("span", { class: "slots" }), count: el("b") }));
    const names = classes.map((style) => el("span", { class: "name" }, swatch(style), style.name));
    bars.replaceChildren(...rows.flatMap(({ track, count }, c) => [names[c], track, count]));
  }

  /** @param {number} c @param {ClassStyle} style */
  function ballot(c, style) {
    const slot = el("span", { style: `--class: ${style.color}` }, swatch(style));
    return rows[c].track.appendChild(slot);
  }

  return {
    update(view) {
      const [{ panel, answer, k }] = view.panels;
      const { withheld } = view.served;
      host.head(0).contains(element) || host.head(0).append(element);
      const moved = newScene(view.x, view.y, k);
      if (withheld) began = "due";
      else if (calm.matches || host.channel.holding || (moved && age > 0)) began = null;
      if (began === "due" && answer?.exact && inSight) began = performance.now();
      age = typeof began === "number" ? performance.now() - began + 1 : 0;
      if (age > GROW_MS + DROP_MS) [began, age] = [null, 0];

      const shown = began === null ? answer : null;
      bars.style.setProperty("--k", `${k}`);
      if (newBars(began, `${shown?.votes}`)) {
        emptyBars(panel.classes);
        shown?.votes.forEach((votes, c) => {
          for (let i = 0; i < votes; i++) ballot(c, panel.classes[c]);
          setText(rows[c].count, `${votes}`);
        });
      }
      const winner = panel.classes[shown?.winner ?? -1];
      if (newWinner(winner?.name, withheld)) {
        name.replaceChildren(...(winner ? [swatch(winner), winner.name] : [withheld ? "?" : "…"]));
      }
      setText(notice, shown?.notice ?? "");
      setAttribute(notice, "data-tied", !!shown?.notice);
      setAttribute(element, "data-playing", began !== null);
      again.hidden = withheld || calm.matches;
    },

    draw(pen, plot, view) {
      watcher.observe(plot.element);
      const [{ panel, points, answer }] = view.panels;
      if (began === null || !answer?.exact) return;
      pen.clearRect(plot.box.left, plot.box.top, plot.box.width, plot.box.height);
      if (began === "due") return;
      const { spot, voters } = answer.exact;
      // The ring takes equally long from each neighbor to the next, so that each can be counted.
      const progress = Math.min(1, age / GROW_MS) * (voters + 1);
      const caught = Math.max(0, Math.floor(progress) - 1);
      const stops = [0, spot.distances[0] / 2, ...spot.distances.subarray(0, voters)];
      const [inner, outer = inner] = stops.slice(Math.floor(progress));
      drawRing(pen, plot, view, inner + (outer - inner) * (progress % 1));
      for (const [rank, row] of spot.rows.subarray(0, caught).entries()) {
        const [c, to] = [points.y[row], plot.pixelOf(points, row)];
        Object.assign(pen, { strokeStyle: panel.classes[c].color, lineWidth: 2 * plot.zoom });
        pen.beginPath();
        pen.moveTo(...plot.toPixel(view.x, view.y));
        pen.lineTo(...to);
        pen.stroke();
        halo(pen, plot, points, row, panel.classes[c].color, 0.28);
        cast[rank] ??= dropped(ballot(c, panel.classes[c]), plot, to);
      }
      host.redraw();
    },
  };
}

/** @param {CanvasRenderingContext2D} pen @param {Plot} plot @param {View} view @param {number} radius */
function drawRing(pen, plot, { x, y }, radius) {
  const center = plot.toPixel(x, y);
  pen.beginPath();
  pen.arc(...center, plot.toPixel(x + radius, y)[0] - center[0], 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: plot.ink, globalAlpha: 0.08 });
  pen.fill();
  Object.assign(pen, { strokeStyle: plot.ink, globalAlpha: 1, lineWidth: 2 * plot.zoom });
  pen.stroke();
}

/** Fly a ballot to its place in the bars. @param {HTMLElement} slot @param {Plot} plot @param {Pair} from */
function dropped(slot, plot, from) {
  const [start, end] = [plot.element, slot].map((each) => each.getBoundingClientRect());
  const across = start.left + from[0] - (end.left + end.width / 2);
  const down = start.top + from[1] - (end.top + end.height / 2);
  const flight = [
    { transform: `translate(${across}px, ${down}px) scale(1.2)` },
    { transform: `translate(${across / 2}px, ${Math.min(down, 0) / 2 - 20}px) scale(1.8)` },
    { transform: "none" },
  ];
  slot.firstElementChild?.animate(flight, { duration: DROP_MS - 50, easing: "ease-in-out" });
  slot.animate({ background: ["transparent", "transparent"] }, DROP_MS - 50);
  return slot;
}
