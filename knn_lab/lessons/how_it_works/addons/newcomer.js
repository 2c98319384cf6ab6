// The test point as a penguin: its two measurements on a portrait, and on the plot's axes.

import { el, setText } from "../../../board/js/dom.js";

const PORTRAIT = `<svg viewBox="0 0 124 150" aria-hidden="true">
  <path class="coat" d="M52 6c-17 0-25 14-24 31C17 55 12 82 16 108l-12 26 22-6c7 8 16 11 28 11 26 0 36-22 36-49 0-24-8-40-15-52 3-17-5-32-23-32Z"/>
  <path class="belly" d="M71 42c9 12 15 28 15 48 0 25-9 45-31 45-6 0-10-1-13-3 9-28 6-70 29-90Z"/>
  <path class="horn" d="M36 146q2-9 12-9 12 2 14 9ZM62 146q0-9 8-10 14 3 17 10Z"/>
  <circle class="belly" cx="62" cy="21" r="3"/>
  <g transform="translate(74 27)"><path class="horn bill" d="M0-6Q15-5 25 1 14 5 0 5Z"/></g>
  <g transform="translate(38 52) rotate(10)"><path class="flipper" d="M-6 4Q0-5 7 4 14 30 0 56-12 30-6 4Z"/></g>
</svg>`;
/** The millimeters that the portrait's flipper and bill are drawn at. */
const [FLIPPER, BILL] = [200, 45];

/** @param {AddonHost} host @returns {Addon} */
export default function (host) {
  const [flipper, bill, species] = [el("dd"), el("dd"), el("dd")];
  const rows = { "Bill length": bill, "Flipper length": flipper, Species: species };
  const list = Object.entries(rows).flatMap(([name, value]) => [el("dt", {}, name), value]);
  const card = el("div", { class: "newcomer" });
  card.innerHTML = PORTRAIT;
  card.append(el("dl", {}, ...list));
  host.above.append(card);
  /** @param {string} part @param {number[]} times across and down */
  const stretch = (part, ...times) => {
    const scale = times.map((each) => Math.max(0.4, Math.min(1.7, each)));
    card.querySelector(part)?.setAttribute("transform", `scale(${scale})`);
  };

  return {
    update({ x, y, panels: [{ panel, answer }] }) {
      setText(flipper, `${x} mm`);
      setText(bill, `${y} mm`);
      const winner = panel.classes[answer?.winner ?? -1];
      setText(species, winner ? `${winner.name}?` : "unknown");
      stretch(".flipper", 1, x / FLIPPER);
      stretch(".bill", y / BILL, 1);
    },

    draw(pen, plot, { x, y }) {
      const [across, down] = plot.toPixel(x, y);
      const { left, top, height } = plot.box;
      Object.assign(pen, { strokeStyle: plot.ink, globalAlpha: 0.5, lineWidth: plot.zoom });
      pen.setLineDash([3 * plot.zoom, 5 * plot.zoom]);
      pen.beginPath();
      pen.moveTo(left, down);
      pen.lineTo(across, down);
      pen.lineTo(across, top + height);
      pen.stroke();
      const em = plot.fontSize;
      plot.label(pen, `${y} mm`, left + 3 * em, down - em / 2);
      pen.textAlign = across > left + 5 * em ? "right" : "left";
      const aside = pen.textAlign === "right" ? -em / 2 : em / 2;
      plot.label(pen, `${x} mm`, across + aside, top + height - em / 2);
    },
  };
}
