// The ranked neighbors of the resting test point.

import { changes, el, figure } from "./dom.js";
import { swatch } from "./markers.js";

const RUNNERS_UP = 3;
const MAX_ROWS = 200;

export class NeighborTable {
  #body = el("div", { class: "scroll", tabindex: "0", role: "region", "aria-label": "Ranking" });
  element = el("details", { class: "table" }, el("summary", {}, "Neighbors"), this.#body);
  #newRows = changes();
  #newMode = changes();

  /** @param {(row: number) => void} light @param {() => void} redraw */
  constructor(light, redraw) {
    this.element.ontoggle = redraw;
    this.#body.onpointerover = ({ target }) => {
      const line = target instanceof Element ? target.closest("tr") : null;
      light(+(line?.dataset.row ?? -1));
    };
    this.#body.onpointerleave = ({ pointerType }) => pointerType === "mouse" && light(-1);
  }

  /** @param {View} view @param {number} lit the row that is being pointed at */
  update({ served, panels: [shown] }, lit) {
    const { answer, panel, k } = shown;
    this.element.hidden =
      served.table === "none" || !panel.spot || (served.present && served.table !== "open");
    if (this.#newMode(served.table)) this.element.open = served.table === "open";
    if (this.element.hidden || !this.element.open) return;
    if (this.#newRows(answer?.exact?.spot, k, served.panels[0].points)) {
      // Keep the height, so that nothing jumps under the hand.
      this.#body.style.minHeight = answer?.exact ? "" : `${this.#body.offsetHeight}px`;
      const waiting = el("p", { class: "hint" }, "Distances appear when the test point rests.");
      this.#body.replaceChildren(answer?.exact ? table(shown, answer.exact) : waiting);
    }
    for (const line of this.#body.querySelectorAll("tr")) {
      line.classList.toggle("lit", line.dataset.row === `${lit}`);
    }
  }
}

/** @param {PanelView} shown @param {{spot: Spot, voters: number}} exact */
function table({ panel, points, k }, { spot, voters }) {
  const weighted = panel.rules?.weighted;
  const heads = ["#", "Point", "Distance", weighted ? "Weight" : "Vote"];
  const count = Math.min(spot.rows.length, Math.max(voters + RUNNERS_UP, spot.last[k - 1] + 1));
  const lines = [...spot.rows.subarray(0, Math.min(count, MAX_ROWS))].map((row, place) => {
    const style = panel.classes[points.y[row]];
    const tied = spot.first[place] !== spot.last[place];
    const weight = weighted ? spot.weights[place].toFixed(2) : "1";
    return el(
      "tr",
      { "data-row": `${row}`, class: place < voters ? "" : "out" },
      el("td", {}, `${place + 1}`),
      el(
        "td",
        {},
        swatch(style),
        points.names[row] ? `${points.names[row]}, ${style.name}` : style.name,
      ),
      el("td", {}, ...(tied ? [el("mark", {}, "tie"), " "] : []), figure(spot.distances[place])),
      el("td", {}, place < voters ? weight : "–"),
    );
  });
  const notes = [
    weighted ? "Weights are relative to the nearest." : "",
    count > MAX_ROWS ? `The first ${MAX_ROWS} are listed.` : "",
  ];
  return el(
    "table",
    {},
    el("caption", { class: "hint" }, notes.join(" ").trim()),
    el("thead", {}, el("tr", {}, ...heads.map((head) => el("th", {}, head)))),
    el("tbody", {}, ...lines),
  );
}
