// Sliders that act while held.

import { changes, el, setAttribute, setText } from "./dom.js";

/** @typedef {import("./channel.js").Channel} Channel */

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

    let pressed = false;
    input.onpointerdown = () => {
      const lifted = new AbortController();
      const release = () => {
        lifted.abort();
        pressed = false;
        channel.hold(null);
      };
      pressed = true;
      channel.hold(setting === "k" ? "k" : "slider");
      for (const end of ["pointerup", "pointercancel"]) addEventListener(end, release, lifted);
    };
    input.oninput = () => {
      if (!pressed) channel.linger(setting === "k" ? "k" : "keys");
      channel.wish({ [setting]: channel.served.sliders[i].stops[+input.value - 1] });
    };
    return { input, text };
  }
}
