// The small parts: rules that have no control, typed coordinates, how regions show, and buttons.

import { button, el, notANumber, setText, typedNumber } from "./dom.js";
import { savePicture } from "./picture.js";

const REGIONS = { on: "Regions on", share: "By vote share", off: "Regions off" };

export class Toolbar {
  #regions = el(
    "select",
    { "aria-label": "Regions" },
    ...Object.entries(REGIONS).map(([value, text]) => el("option", { value }, text)),
  );
  #notice = el("p", { class: "notice", role: "alert" });
  complaint = "";
  rules = el("p", { class: "rules" });

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    const { channel } = board;
    this.board = board;
    this.boxes = ["x", "y"].map((name) => this.#box(name));
    this.#regions.onchange = () => channel.wish({ regions: this.#regions.value });
    this.reveal = button("Reveal", () => channel.command({ op: "reveal" }));
    this.reveal.className = "primary reveal";
    this.undo = button("Undo", () => channel.command({ op: "undo" }));
    this.reset = button("Reset", () => channel.command({ op: "reset" }));
    this.save = button("Save PNG", () => savePicture(board));
    this.signpost = button("", () => {
      board.element.lastElementChild?.scrollIntoView({ block: "center" });
    });
    this.signpost.className = "signpost";
    const labels = this.boxes.map((box) => el("label", {}, box.name, box));
    this.settings = el("div", { class: "row" }, ...labels, this.#regions);
    this.element = el(
      "div",
      { class: "toolbar" },
      this.#notice,
      el("div", { class: "row" }, this.undo, this.reset, this.save),
      this.signpost,
    );
  }

  /** @param {View} view */
  update({ served, x, y, panels }) {
    const { channel } = this.board;
    this.settings.hidden = !served.coordinates || served.present;
    for (const box of this.boxes) {
      const value = channel.value(box.name);
      if (!box.matches(":focus") && box.value !== value) box.value = value;
    }
    this.#regions.value = channel.value("regions");
    this.reveal.hidden = !served.canReveal;
    this.undo.disabled = !served.canUndo;
    this.undo.hidden = this.reset.hidden = !served.canReset;
    this.save.hidden = !served.canSave;
    const k = served.statesK ? [`k = ${panels[0].k}`] : [];
    setText(this.rules, [...k, ...served.stated].join(" · "));
    setText(this.signpost, served.signpost);
    if (channel.holding) this.complaint = "";
    const [left, right, bottom, top] = served.window;
    const off = served.handle === "free" && (x < left || x > right || y < bottom || y > top);
    const where = off ? `The test point is off the board, at ${x}, ${y}.` : "";
    setText(this.#notice, this.complaint || served.notice || where);
  }

  /** @param {string} name */
  #box(name) {
    const box = el("input", { name, "aria-label": `${name} coordinate`, autocomplete: "off" });
    box.onchange = () => {
      const value = typedNumber(box.value);
      this.complaint = value === null ? notANumber(name) : "";
      this.board.channel.wish(value === null ? {} : { [name]: value });
    };
    return box;
  }
}
