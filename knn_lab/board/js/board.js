// The board: its parts, its size on the page, and one repaint per frame.

import { Channel } from "./channel.js";
import { el, setAttribute, setText } from "./dom.js";
import { PanelElement } from "./panel.js";
import { PointsTable } from "./points.js";
import { Sliders } from "./sliders.js";
import { NeighborTable } from "./table.js";
import { Toolbar } from "./toolbar.js";
import { Tools } from "./tools.js";
import { look } from "./view.js";
import { waitingNotice } from "./waiting.js";

/** Keys that work anywhere on the page, and how many stops they move k. @type {Record<string, number>} */
const K_KEYS = { "+": 1, "=": 1, "-": -1 };
/** In presenter mode the page does not scroll, so these are free too. @type {Record<string, number>} */
const PRESENTER_KEYS = { ArrowUp: 1, ArrowDown: -1 };

export class Board {
  /** @type {PanelElement[]} */
  panels = [];
  /** @type {Map<string, {addon: Addon, slots: HTMLElement[]}>} */
  #addons = new Map();
  #slots = ["above", "beside", "below"].map((name) => el("div", { class: name }));
  #panels = el("div", { class: "panels" });
  #announcer = el("p", { class: "unseen", "aria-live": "polite" });
  #closing = new AbortController();
  #lit = -1;
  #frame = 0;
  #refit = true;

  /** @param {Served} served @param {(request: object) => void} send */
  constructor(served, send) {
    this.channel = new Channel(served, send, this.redraw);
    this.sliders = new Sliders(this.channel);
    this.tools = new Tools(this.channel, this.redraw);
    this.table = new NeighborTable(this.light, this.redraw);
    this.toolbar = new Toolbar(this);
    this.points = new PointsTable(this);
    const [above, beside, below] = this.#slots;
    const parts = [this.sliders.element, beside, this.toolbar.settings, this.table.element];
    const side = el(
      "div",
      { class: "side" },
      this.toolbar.rules,
      above,
      ...parts,
      this.tools.element,
      this.points.element,
      this.toolbar.element,
    );
    this.layout = el("div", { class: "layout" }, this.#panels, side);
    const group = { class: "board", role: "group", "aria-label": "KNN board", "aria-busy": "true" };
    this.element = el("div", group, this.layout, below, this.#announcer);
    this.element.append(waitingNotice(this.channel));

    const resized = () => {
      this.#refit = true;
      this.redraw();
    };
    this.observer = new ResizeObserver(resized);
    this.observer.observe(this.element.appendChild(el("div"))); // it changes only in width
    addEventListener("resize", resized, this.#closing);
    addEventListener("keydown", this.#onKey, this.#closing);
  }

  view() {
    const view = look(this.channel);
    for (const { module, data, lookup } of view.served.addons) {
      view.y = this.#addons.get(module)?.addon.handleY?.(view, data, lookup) ?? view.y;
    }
    return view;
  }

  redraw = () => {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  };

  /** Light up a training point and its row in the table. @param {number} row */
  light = (row) => {
    if (row !== this.#lit) this.redraw();
    this.#lit = row;
  };

  /** @param {Served} served @param {Record<string, (host: AddonHost) => Addon>} makers */
  show(served, makers) {
    if (this.panels.length !== served.panels.length) {
      this.panels = served.panels.map((_, i) => new PanelElement(i, this));
      this.#panels.replaceChildren(...this.panels.map(({ element }) => element));
      this.panels[0].head.append(this.toolbar.reveal);
    }
    for (const [name, { slots }] of this.#addons) {
      if (name in makers) continue;
      for (const slot of slots) slot?.remove();
      this.#addons.delete(name);
    }
    for (const [name, make] of Object.entries(makers)) {
      if (this.#addons.has(name)) continue;
      const slots = this.#slots.map((parent) => parent.appendChild(el("div")));
      const [above, side, below] = slots;
      const head = (/** @type {number} */ panel) => {
        const slot = (slots[this.#slots.length + panel] ??= el("div", { class: "extra" }));
        if (slot.parentNode !== this.panels[panel].head) this.panels[panel].head.append(slot);
        return slot;
      };
      const addon = make({ above, side, below, head, channel: this.channel, redraw: this.redraw });
      this.#addons.set(name, { addon, slots });
    }
    setAttribute(this.element, "data-panels", `${served.panels.length}`);
    setAttribute(this.element, "data-present", served.present);
    setAttribute(this.element, "data-roomy", served.roomy);
    this.#refit ||= !this.channel.holding || `${served.window}` !== `${this.channel.served.window}`;
    this.channel.receive(served);
  }

  /** Fit and draw now. @param {number} density canvas pixels per CSS pixel */
  repaint(density = devicePixelRatio) {
    this.#refit = true;
    this.#draw(density);
  }

  /** The words in view in these elements. @param {string} selector */
  shown(selector) {
    const lines = [...this.element.querySelectorAll(selector)];
    return lines.flatMap((line) => (line.closest("[hidden]") ? [] : line.textContent || []));
  }

  close() {
    this.#closing.abort();
    this.observer.disconnect();
    this.channel.close();
    cancelAnimationFrame(this.#frame);
  }

  #draw(density = devicePixelRatio) {
    this.#frame = 0;
    if (!this.element.isConnected) return; // the visitor has just left the page
    const { channel } = this;
    const view = this.view();
    const { served } = view;
    // The panels can look a new Metric or Weighting up, but an addon has to wait for Python.
    const addonView = { ...view, stale: channel.stale };
    const addons = served.addons.map((sent) => ({ ...sent, ...this.#addons.get(sent.module) }));
    this.sliders.update();
    this.tools.update(view);
    this.points.update(view);
    this.toolbar.update(view);
    this.table.update(view, this.#lit);
    for (const { addon, data, lookup } of addons) addon?.update?.(addonView, data, lookup);
    for (const panel of this.panels) panel.describe(view);
    if (this.#refit) this.#fit(served, density);
    for (const panel of this.panels) {
      const lenses = addons.map(({ addon, data }) => addon?.lens?.(panel.plot, view, data));
      panel.plot.lookThrough(served, lenses.find(Boolean));
      panel.draw(view, [this.#lit, this.tools.lifted], (layer) => {
        for (const { addon, data, lookup } of addons) {
          layer.save();
          addon?.draw?.(layer, panel.plot, addonView, data, lookup);
          layer.restore();
        }
      });
    }

    const unanswered = view.panels.some(
      ({ panel, answer, regions }) => (panel.spot && !answer) || (panel.regions && !regions),
    );
    setAttribute(
      this.element,
      "aria-busy",
      (addons.length ? addonView : view).stale || unanswered || (served.draft && !channel.holding),
    );
    setAttribute(this.element, "data-settled", channel.settled);
    setAttribute(this.element, "data-ahead", channel.settled && !served.more);
    if (channel.settled) {
      const words = this.shown("[role=status], .tie");
      setText(this.#announcer, words.join(". ").replaceAll("Predicted:", "The verdict is"));
    }
  }

  /** Make the plots as large as fits without scrolling. @param {Served} served @param {number} density */
  #fit(served, density) {
    this.#refit = false;
    const style = getComputedStyle(this.layout);
    let top = this.element.getBoundingClientRect().top;
    const host = /** @type {ShadowRoot} */ (this.element.getRootNode()).host;
    for (let node = host.parentElement; node; node = node.parentElement) top += node.scrollTop;
    let room = innerHeight - top - 10;
    if (!served.present && room < 400) room = Math.max(300, Math.min(innerHeight - 120, 520));
    if (style.getPropertyValue("--narrow")) room = innerHeight * 0.75;
    else if (this.panels.length > 1) {
      const around = this.layout.offsetHeight - this.panels[0].plot.element.offsetHeight;
      room = Math.max(served.present ? 200 : 260, room - around);
    }
    room = Math.min(room, served.maxHeight ?? room);
    this.layout.style.setProperty("--room", `${room}px`);
    for (const { plot } of this.panels) plot.fit(served, room, density);
  }

  #onKey = (/** @type {KeyboardEvent} */ event) => {
    const { served } = this.channel;
    const [target] = /** @type {Element[]} */ (event.composedPath());
    const typing = target.matches?.("input:not([type=range]), textarea, select, [contenteditable]");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const arrows = served.present && !target.matches?.("input");
    const by = K_KEYS[event.key] ?? (arrows ? PRESENTER_KEYS[event.key] : 0);
    if (by) this.sliders.stepK(by);
    if (event.key.toLowerCase() === "a" && served.withheld) this.channel.command({ op: "reveal" });
  };
}
