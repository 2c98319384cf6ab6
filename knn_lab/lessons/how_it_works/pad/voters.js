// The stored digits that vote, the verdict, and one of them compared with the drawing.

import { button, changes, el, setAttribute, setText } from "../../../board/js/dom.js";
import { svg } from "./pen.js";

/** @typedef {[picture: string | undefined, color: string]} Layer */

export class Voters {
  #name = el("strong");
  #votes = el("p", { class: "votes" });
  #heading = el("p", { class: "heading" });
  #cards = el("div", { class: "cards" });
  #status = el("p", { role: "status", class: "verdict" }, "Predicted: ", this.#name);
  element = el(
    "div",
    { class: "voters" },
    el("div", { class: "result" }, this.#status, this.#votes),
    this.#heading,
    this.#cards,
  );
  comparison = el("div", { class: "comparison" });
  #open = -1;
  #newReading = changes();

  /** @param {PadData} data @param {PadReading | null} reading @param {string} blank */
  update(data, reading, blank) {
    setText(this.#name, `${reading?.prediction ?? blank}`);
    setText(this.#votes, reading?.votes ?? "");
    setText(this.#heading, data.heading);
    if (!this.#newReading(JSON.stringify(reading))) return;
    const cards = Array.from({ length: data.sizes.k }, (_, i) => {
      const card = button("", () => {
        this.#open = this.#open === i ? -1 : i;
        compare();
      });
      const digit = reading?.neighbors[i];
      const label = el("span", {}, digit ? `${digit.own ? "your" : "label"} ` : "\u00a0");
      if (digit) {
        label.append(el("b", {}, `${digit.label}`));
        card.dataset.wins = `${digit.label === reading.prediction}`;
      }
      card.append(pixels(data, [digit?.picture, "currentColor"]), label);
      card.ariaLabel = `Stored digit ${i + 1}${digit ? `, ${label.textContent}` : ""}`;
      card.disabled = !digit;
      card.style.setProperty("--place", `${i}`);
      return card;
    });
    const compare = () => {
      for (const [i, card] of cards.entries()) {
        setAttribute(card, "aria-pressed", !!reading && i === this.#open);
      }
      const digit = reading?.neighbors[this.#open];
      const invitation = reading ? "Pick a stored digit to see how it differs from yours." : "";
      this.comparison.replaceChildren(
        ...(this.#open < 0
          ? [el("p", { class: "hint" }, invitation)]
          : compared(data, reading, digit)),
      );
    };
    this.#cards.replaceChildren(...cards);
    compare();
  }
}

/**
 * Without a reading the frames stay, empty, so that nothing below them jumps.
 * @param {PadData} data @param {PadReading | null} reading @param {StoredDigit | undefined} digit
 */
function compared(data, reading, digit) {
  const [yours, theirs] = data.colors;
  /** @param {string} caption @param {Layer[]} layers */
  const figure = (caption, ...layers) =>
    el("figure", {}, pixels(data, ...layers), el("figcaption", {}, caption));
  const { side } = data.sizes;
  const words = `Both are set upright and shrunk to ${side} × ${side} pixels. The less ink is left over, the more similar they are. Their difference is `;
  return [
    figure("Yours", [reading?.picture, yours]),
    el("span", { class: "sign" }, "−"),
    figure("Stored", [digit?.picture, theirs]),
    el("span", { class: "sign" }, "="),
    figure("Left over", [digit?.extra, yours], [digit?.missing, theirs]),
    el("p", { class: "hint" }, words, el("b", {}, digit?.distance ?? "unknown"), "."),
  ];
}

/** @param {PadData} data @param {Layer[]} layers */
function pixels({ sizes: { side, fullInk } }, ...layers) {
  const box = { viewBox: `0 0 ${side} ${side}`, class: "pixels", "aria-hidden": "true" };
  const element = svg("svg", box);
  for (const [picture = "", fill] of layers) {
    const squares = Array.from({ length: fullInk + 1 }, () => "");
    for (const [at, shade] of [...picture].entries()) {
      squares[Number.parseInt(shade, 16)] += `M${at % side} ${Math.floor(at / side)}h1v1h-1z`;
    }
    for (const [shade, d] of squares.entries()) {
      // Few pixels have full ink, so the scale ends early, or every digit would look pale.
      if (shade && d) element.append(svg("path", { d, fill, opacity: (1.35 * shade) / fullInk }));
    }
  }
  return element;
}
