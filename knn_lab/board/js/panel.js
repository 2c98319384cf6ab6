// One panel: a plot with its test point, its title and its readout.

import { button, changes, el, setAttribute, setText } from "./dom.js";
import { listen } from "./input.js";
import { drawNeighborhood, halo } from "./neighborhood.js";
import { Plot } from "./plot.js";
import { Readout } from "./readout.js";
import { drawRegions } from "./regions.js";
import { drawScenery } from "./scenery.js";

/** Old regions fade only if the new ones take this long, so that a held slider does not flicker. */
const FADE_MS = 250;

export class PanelElement {
  #title = el("p", { class: "title" });
  #readout = new Readout();
  #dot = el("span", { "aria-hidden": "true" });
  handle = el(
    "div",
    { class: "handle", tabindex: "0", role: "application", "aria-label": "Test point" },
    this.#dot,
  );
  #picks = el("div");
  #fading = 0;
  #newWait = changes();
  #newRegions = changes();
  #newScenery = changes();
  #newPicks = changes();
  #newHold = changes();

  /** @param {number} index @param {import("./board.js").Board} board */
  constructor(index, board) {
    this.board = board;
    this.plot = new Plot(index);
    this.plot.element.append(this.handle, this.#picks);
    this.head = el("div", { class: "head" }, this.#title, this.#readout.element);
    this.element = el(
      "div",
      { class: "panel" },
      this.head,
      el("div", { class: "stage" }, this.plot.element),
    );
    listen(this.plot, this.handle, board);
  }

  /** The words, which the plot is then fitted around. @param {View} view */
  describe({ served, panels }) {
    const shown = panels[this.plot.index];
    // A notice that needs one more line must not push the plot or a slider from under the hand.
    const held = !!this.board.channel.holding;
    if (this.#newHold(held)) this.head.style.height = held ? `${this.head.offsetHeight}px` : "";
    setText(this.#title, shown.panel.title);
    this.#readout.update(shown, served);
  }

  /** @param {View} view @param {number[]} lit @param {(layer: CanvasRenderingContext2D) => void} drawAddons */
  draw(view, lit, drawAddons) {
    const { plot, board } = this;
    const { served } = view;
    const shown = view.panels[plot.index];
    const { panel, points, regions } = shown;
    const style = board.channel.value("regions");
    const waiting = view.stale || (!regions && !!panel.regions);
    if (this.#newWait(waiting, regions)) {
      const { classList } = plot.layers.regions.canvas;
      clearTimeout(this.#fading);
      classList.remove("stale");
      if (waiting) this.#fading = setTimeout(() => classList.add("stale"), FADE_MS);
    }
    if (this.#newRegions(regions, style, plot.version, panel.points)) {
      plot.paint("regions", (layer) => {
        if (regions && style !== "off")
          drawRegions(layer, plot, regions, panel.classes, style === "share");
      });
    }
    plot.paint("neighborhood", (layer) => {
      plot.clip(layer);
      drawNeighborhood(layer, plot, shown, view);
      for (const row of lit) if (row >= 0) halo(layer, plot, points, row, plot.ink, 0.55);
      drawAddons(layer);
    });
    if (
      this.#newScenery(
        points,
        panel.marks.length ? panel : "",
        `${panel.units}${panel.axes}`,
        plot.version,
      )
    ) {
      plot.paint("points", (layer) => drawScenery(layer, plot, shown, served));
    }
    this.#placeHandle(view, shown);
    this.#placePicks(served.pick, shown);
  }

  /** @param {View} view @param {PanelView} shown */
  #placeHandle({ x, y, served }, { panel, answer }) {
    const { handle, plot } = this;
    const wanted = plot.toPixel(x, y);
    const [left, top] = plot.inside(wanted);
    const winner = panel.classes[answer?.winner ?? -1];
    handle.hidden = served.handle === "none";
    handle.style.transform = `translate(${left}px, ${top}px) scale(${Math.max(1, plot.zoom)})`;
    handle.style.setProperty("--verdict", winner?.color ?? "var(--paper)");
    setText(this.#dot, winner ? "" : "?");
    setAttribute(handle, "data-moves", served.handle);
    setAttribute(
      handle,
      "data-outside",
      Math.abs(left - wanted[0]) + Math.abs(top - wanted[1]) > 1,
    );
    const keys = served.handle === "fixed" ? "" : " Arrow keys move it; with Shift, farther.";
    setAttribute(handle, "aria-description", `At ${x}, ${y}.${keys}`);
    Object.assign(handle.dataset, { x, y });
  }

  /** A toggle over each training point. @param {string | null} setting @param {PanelView} shown */
  #placePicks(setting, { panel, points }) {
    const { channel } = this.board;
    const picked = () => (setting ? channel.value(setting).split(".").filter(Boolean) : []);
    if (this.#newPicks(setting, points, this.plot.version)) {
      const toggles = Array.from(setting ? points.y : [], (c, row) => {
        const toggle = button("", () => {
          const others = picked().filter((each) => +each !== row);
          const now = others.length < picked().length ? others : [...others, row];
          channel.wish({ [`${setting}`]: now.join(".") });
        });
        const [left, top] = this.plot.pixelOf(points, row);
        const where = `at ${points.X[2 * row]}, ${points.X[2 * row + 1]}`;
        toggle.className = "pick";
        toggle.ariaLabel = `${points.names[row] ?? "Point"}, ${panel.classes[c].name}, ${where}`;
        toggle.style.transform = `translate(${left}px, ${top}px)`;
        return toggle;
      });
      this.#picks.replaceChildren(...toggles);
    }
    [...this.#picks.children].forEach((toggle, row) => {
      setAttribute(toggle, "aria-pressed", picked().includes(`${row}`));
    });
  }
}
