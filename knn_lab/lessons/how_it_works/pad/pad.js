// The pad and its buttons, and its conversation with Python, which does all of the reading.

import { button, el, setAttribute, setText } from "../../../board/js/dom.js";
import { follow, sheet } from "./pen.js";
import { Voters } from "./voters.js";

const PAUSE_MS = 600; // after which the pen counts as resting
const RESEND_MS = 2500;

/** @type {WeakMap<ShadowRoot, Pad>} */
const pads = new WeakMap();

/** @param {PadComponent} component */
export default function (component) {
  const root = component.parentElement;
  const pad = pads.get(root) ?? new Pad(component);
  if (!pads.has(root)) root.append(pad.element);
  pads.set(root, pad);
  pad.receive(component);
}

class Pad {
  #ink = "";
  /** The ink before the stroke in hand, or null while the pen is up. @type {string | null} */
  #before = null;
  /** The drawing is finished, so the next stroke starts another. */
  #finished = true;
  #full = false;
  /** @type {PadRequest & {id: string} | null} */
  #pending = null;
  #owesRest = false;
  #timer = 0;
  #voters = new Voters();
  #note = el("p", { class: "hint", "aria-live": "polite" });
  #clear = button("Clear", () => this.#replace(""));
  #forget = button("Forget my drawings", () => this.#ask({ forget: true }));
  #labels = Array.from({ length: 10 }, (_, label) => {
    const choice = button(`${label}`, () => {
      this.#finished = true;
      this.#ask({ correction: [label, this.#ink] });
    });
    choice.ariaLabel = `It is ${label === 8 ? "an" : "a"} ${label}`;
    return choice;
  });

  /** @param {PadComponent} component */
  constructor(component) {
    const { sizes, examples, hard, credit } = component.data;
    this.component = component;
    this.sheet = sheet(sizes.pad);
    const surface = { class: "surface", role: "img", "aria-label": "Drawing pad" };
    this.surface = el("div", surface, this.sheet.element, el("span", {}, "Draw a digit here"));
    follow(this.surface, sizes.pad, { down: this.#down, move: this.#move, up: this.#up });

    const picks = examples.map(([name, ink]) => {
      const pick = button("", () => this.#replace(ink));
      pick.append(sheet(sizes.pad, ink).element, name === hard ? "Hard" : "");
      pick.ariaLabel = `${name === hard ? "Hard example:" : "Example"} ${name}`;
      return pick;
    });
    /** @param {string} name @param {string} words @param {HTMLElement[]} buttons */
    const row = (name, words, buttons) =>
      el("div", { class: name }, el("p", {}, words), el("div", { class: "keys" }, ...buttons));
    const teaching = row("teaching", "Was it wrong? Teach it. It is a…", this.#labels);
    teaching.append(el("div", { class: "lesson" }, this.#note, this.#forget));
    const layout = el(
      "div",
      { class: "layout" },
      el("div", { class: "drawing" }, this.surface, this.#clear),
      row("picks", "Or pick a drawing:", picks),
      this.#voters.element,
      this.#voters.comparison,
      teaching,
      el("p", { class: "hint credit" }, credit),
    );
    this.element = el("div", { class: "pad", role: "group", "aria-label": "Digit reader" }, layout);
  }

  /** @param {PadComponent} component */
  receive(component) {
    this.component = component;
    const { ack, ink } = component.data;
    if (this.#pending?.id === ack) {
      this.#owesRest = !this.#pending.rest;
      this.#pending = null;
      clearTimeout(this.#timer);
      if (this.#owesRest) this.#later(PAUSE_MS, () => this.#ask({ rest: true }));
    }
    if (!this.#pending && this.#before === null && ink !== this.#ink) {
      [this.#ink, this.#finished] = [ink, true];
    }
    this.#draw();
  }

  #down = () => {
    this.#before = this.#finished || !this.#ink ? "" : `${this.#ink}.`;
    this.#finished = false;
  };

  #move = (/** @type {string} */ stroke) => {
    const ink = this.#before + stroke;
    this.#full = ink.length > this.component.data.sizes.ink;
    if (!this.#full) this.#ink = ink;
    this.#draw();
  };

  #up = () => {
    this.#before = null;
    this.#ask({});
  };

  /** @param {string} ink */
  #replace(ink) {
    [this.#ink, this.#finished, this.#full] = [ink, true, false];
    this.#ask({});
  }

  /** Streamlit may drop a request for the next, so that repeats it. @param {PadRequest} request */
  #ask(request) {
    const unheard = request.forget ? {} : this.#pending;
    this.#pending = { ...unheard, rest: false, ...request, id: `${Math.random()}` };
    const sent = { ...this.#pending, ink: this.#ink };
    const send = () => {
      // The time makes a resent request differ, or Streamlit would not pass it on.
      this.component.setStateValue("request", { ...sent, time: Date.now() });
      this.#later(RESEND_MS, send);
    };
    send();
    this.#draw();
  }

  /** A pen that is down asks for itself when it lifts. @param {number} ms @param {() => void} action */
  #later(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => this.element.isConnected && this.#before === null && action(),
      ms,
    );
  }

  #draw() {
    const { data } = this.component;
    const busy = data.ink !== this.#ink || !!(this.#pending?.correction ?? this.#pending?.forget);
    this.sheet.show(this.#ink);
    this.#voters.update(data, busy ? null : data.reading, this.#ink ? "…" : "?");
    for (const [label, choice] of this.#labels.entries()) {
      choice.disabled = !this.#ink;
      setAttribute(choice, "aria-pressed", !busy && label === data.label);
    }
    this.#forget.hidden = !data.corrections;
    const full = this.#full ? "The pad has run out of ink. Clear it to draw more." : "";
    setText(this.#note, full || (busy ? "" : data.refusal || data.learned));
    setAttribute(this.surface, "data-blank", !this.#ink);
    setAttribute(this.element, "data-present", data.present);
    setAttribute(this.element, "aria-busy", busy);
    setAttribute(this.element, "data-settled", !this.#pending && !this.#owesRest);
  }
}
