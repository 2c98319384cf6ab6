// The editing tools: which one is in the hand, and what it does at a spot.

import { changes, el } from "./dom.js";
import { swatch } from "./markers.js";

/** @type {Record<Tool, [name: string, tapping: string, typing: string]>} */
const WORDS = {
  add: ["Add", "Tap the board to add a point.", "Or press Enter to add one at the test point."],
  move: [
    "Move",
    "Drag a point, or tap it and then its new place.",
    "Enter taps where the test point is.",
  ],
  relabel: [
    "Relabel",
    "Tap a point to give it this class.",
    "Or put the test point on it and press Enter.",
  ],
  delete: ["Delete", "Tap a point to delete it.", "Or put the test point on it and press Enter."],
};

export class Tools {
  /** @type {Tool} */
  #tool = "add";
  #class = 0;
  /** The point that waits for a second tap to move it, or -1. */
  lifted = -1;
  #body = el("div");
  #hint = el("p", { class: "hint" });
  element = el(
    "details",
    { class: "tools" },
    el("summary", {}, "Edit points"),
    this.#body,
    this.#hint,
  );
  #newChoices = changes();
  #newNeed = changes();

  /** @param {import("./channel.js").Channel} channel @param {() => void} redraw */
  constructor(channel, redraw) {
    this.channel = channel;
    this.redraw = redraw;
    this.element.ontoggle = redraw;
  }

  get active() {
    return this.element.open && !this.element.hidden ? this.#tool : null;
  }

  /** @param {View} view */
  update({ served, panels: [{ panel }] }) {
    const needed =
      served.handle !== "free" || !panel.points.y.length || `${served.tools}` === "add";
    this.element.hidden = !served.tools.length || (served.present && !needed);
    if (this.#newNeed(needed) && needed) this.element.open = true;
    if (this.#newChoices(`${served.tools}`, JSON.stringify(panel.classes))) {
      [this.#tool = "add"] = served.tools;
      this.#class = 0;
      const tools = served.tools.map((tool) => [WORDS[tool][0]]);
      const classes = panel.classes.map((style) => [swatch(style), style.name]);
      this.#body.replaceChildren(
        this.#choices("Tool", tools, (i) => (this.#tool = served.tools[i])),
        this.#choices("Class", classes, (i) => (this.#class = i)),
      );
    }
    const [tools, classes] = /** @type {Iterable<HTMLElement>} */ (this.#body.children);
    tools.hidden = served.tools.length < 2;
    classes.hidden = this.#tool === "move" || this.#tool === "delete";
    const [, tapping, typing] = WORDS[this.#tool];
    const hint = matchMedia("(hover: none)").matches ? tapping : `${tapping} ${typing}`;
    if (this.#hint.textContent !== hint) this.#hint.textContent = hint;
  }

  /** Use the tool at a spot, where `row` is the point there or -1. @param {Pair} at @param {number} row @param {PointSet} points */
  use(at, row, { X, y }) {
    const { channel, lifted, active } = this;
    if (!channel.rowsKnown) return;
    this.lifted = -1;
    if (active === "add") channel.command({ op: "edit", point: [...at, this.#class] });
    else if (active === "move" && lifted >= 0 && lifted < y.length) {
      channel.command({ op: "edit", row: lifted, point: [...at, y[lifted]] });
    } else if (active === "move") this.lifted = row;
    else if (row >= 0 && active === "delete") channel.command({ op: "edit", row });
    else if (row >= 0) {
      channel.command({ op: "edit", row, point: [X[2 * row], X[2 * row + 1], this.#class] });
    }
    this.redraw();
  }

  /** @param {string} name @param {(Node | string)[][]} options @param {(i: number) => void} choose */
  #choices(name, options, choose) {
    const labels = options.map((content, i) => {
      const input = el("input", { type: "radio", name });
      input.checked = i === 0;
      input.onchange = () => {
        choose(i);
        this.lifted = -1;
        this.redraw();
      };
      return el("label", {}, input, ...content);
    });
    return el("div", { class: "choices", role: "radiogroup", "aria-label": name }, ...labels);
  }
}
