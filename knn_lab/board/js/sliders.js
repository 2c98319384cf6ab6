// Sliders that act while held.

import { changes, el, setAttribute, setText } from "./dom.js";

/** @typedef {import("./channel.js").Channel} Channel */

const SLIDE_PIXELS = 8;
const THUMB_EMS = 1.25; // as in board.css

export class Sliders {
  element = el("div", { class: "sliders" });
  /** @type {{input: HTMLInputElement, text: HTMLElement}[]} */
  #rows = [];
  #newSet = changes();

  /** @param {Channel} channel */
  constructor(channel) {
    this.channel = channel;
  }

  update() {
    const { sliders } = this.channel.served;
    this.element.hidden = !sliders.length;
    if (this.#newSet(...sliders.map(({ label }) => label))) {
      this.element.replaceChildren();
      this.#rows = sliders.map((slider, i) => this.#add(slider, i));
    }
    sliders.forEach(({ setting, stops, texts }, i) => {
      const { input, text } = this.#rows[i];
      const stop = stops.indexOf(this.channel.value(setting));
      setAttribute(input, "max", `${stops.length}`);
      if (stop < 0) return;
      if (+input.value !== stop + 1) input.value = `${stop + 1}`;
      setAttribute(input, "aria-valuetext", texts[stop]);
      setText(text, texts[stop]);
    });
  }

  /** Move k's slider by some stops. @param {number} by */
  stepK(by) {
    const stops = this.channel.served.sliders.find(({ setting }) => setting === "k")?.stops ?? [];
    const k = stops[stops.indexOf(this.channel.value("k")) + by];
    if (!k) return;
    this.channel.linger("k");
    this.channel.wish({ k });
  }

  /** @param {Slider} slider @param {number} i */
  #add({ setting, label }, i) {
    const { channel } = this;
    const input = el("input", { type: "range", min: "1", "aria-label": label });
    const text = el("b");
    const head = el("span", { "aria-hidden": "true" }, label, text);
    this.element.append(el("div", { class: "slider" }, head, input));

    const stops = () => channel.served.sliders[i].stops;
    /** @type {"pointer" | "finger" | null} */
    let pressed = null;
    input.onpointerdown = (event) => {
      const lifted = new AbortController();
      const hold = () => channel.hold(setting === "k" ? "k" : "slider");
      const release = () => {
        lifted.abort();
        if (pressed === "pointer") pressed = null;
        channel.hold(null);
      };
      pressed = event.pointerType === "touch" ? "finger" : "pointer";
      if (pressed === "pointer") hold();
      else {
        followFinger(input, event, lifted, (part) => {
          hold();
          channel.wish({ [setting]: stops()[Math.round(part * (stops().length - 1))] });
        });
      }
      for (const end of ["pointerup", "pointercancel"]) addEventListener(end, release, lifted);
    };
    for (const end of ["touchend", "touchcancel", "keydown"]) {
      input.addEventListener(end, () => (pressed = null));
    }
    input.oninput = () => {
      // A browser moves the thumb as soon as a finger lands, even one that has come to scroll.
      if (pressed === "finger") return this.update();
      if (!pressed) channel.linger(setting === "k" ? "k" : "keys");
      channel.wish({ [setting]: stops()[+input.value - 1] });
    };
    return { input, text };
  }
}

/**
 * Report how far along a slider a finger is, from 0 to 1, once it has slid sideways or tapped.
 * @param {HTMLInputElement} input @param {PointerEvent} down
 * @param {AbortController} until @param {(part: number) => void} report
 */
function followFinger(input, down, until, report) {
  const { left, width } = input.getBoundingClientRect();
  const thumb = THUMB_EMS * Number.parseFloat(getComputedStyle(input).fontSize);
  let sliding = false;
  const follow = (/** @type {PointerEvent} */ { type, clientX, clientY }) => {
    const [across, up] = [Math.abs(clientX - down.clientX), Math.abs(clientY - down.clientY)];
    sliding ||= type === "pointerup" ? up < SLIDE_PIXELS : across > Math.max(SLIDE_PIXELS, up);
    if (sliding) report(Math.max(0, Math.min(1, (clientX - left - thumb / 2) / (width - thumb))));
  };
  input.addEventListener("pointermove", follow, until);
  input.addEventListener("pointerup", follow, until);
}
