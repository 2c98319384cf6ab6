// How much each feature adds to the distances, as one split bar per panel.

import { el, setText } from "../../board/js/dom.js";

/** @param {AddonHost} host @returns {Addon} */
export default function (host) {
  /** @type {{fill: HTMLElement, track: HTMLElement, names: HTMLElement[]}[]} */
  const bars = [];
  const make = (/** @type {number} */ panel, /** @type {string[]} */ colors) => {
    const [fill, ...names] = [el("span"), el("span"), el("span")];
    const title = el("span", { class: "hint" }, "Share of distance");
    title.append(el("span", {}, ": which feature decides"));
    const track = el("span", { class: "track" }, fill);
    [fill.style.background, track.style.background] = colors;
    for (const [i, name] of names.entries()) name.style.textDecorationColor = colors[i];
    host
      .head(panel)
      .append(el("p", { class: "shares" }, title, " ", names[0], track, " ", names[1]));
    return { fill, track, names };
  };
  return {
    /** @param {{features: string[], colors: string[], percent: number[]}} data @param {{percent: Uint8Array}} lookup */
    update(view, data, lookup) {
      const cells = lookup.percent.length / view.panels.length;
      for (const panel of view.panels.keys()) {
        const { fill, track, names } = (bars[panel] ??= make(panel, data.colors));
        const known = !view.stale && (view.resting || view.cell >= 0);
        const first = view.resting
          ? data.percent[panel]
          : lookup.percent[panel * cells + view.cell];
        if (known) fill.style.transform = `scaleX(${first / 100})`;
        track.style.opacity = known ? "" : "0.3";
        for (const [i, percent] of [first, 100 - first].entries()) {
          setText(names[i], `${data.features[i]} ${known ? `${percent}%` : "…"}`);
        }
      }
    },
  };
}
