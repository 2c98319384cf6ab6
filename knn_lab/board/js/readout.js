// The verdict, the vote bars and the notice of a tie. Without an answer the bars are a legend.

import { changes, el, setAttribute, setText } from "./dom.js";
import { swatch } from "./markers.js";

/** A class name with more letters than this gets a line of its own. */
const SHORT_NAME = 11;

export class Readout {
  #name = el("strong");
  // The board's announcer speaks for it once the test point rests.
  #status = el(
    "p",
    { role: "status", "aria-live": "off", class: "verdict" },
    el("span", {}, "Predicted: ", this.#name),
  );
  #bars = el("div", { class: "bars" });
  #notice = el("p", { class: "tie" });
  element = el("div", { class: "readout" }, this.#status, this.#bars, this.#notice);
  /** @type {{fill: HTMLElement, count: HTMLElement, share: HTMLElement}[]} */
  #rows = [];
  #newClasses = changes();
  #newWinner = changes();

  /** @param {PanelView} shown @param {Served} served */
  update({ panel, points, answer }, served) {
    const classes = JSON.stringify(panel.classes);
    this.element.hidden = !served.legend;
    this.#status.hidden = this.#notice.hidden = !served.answers;
    setAttribute(this.#bars, "data-legend", !served.answers);
    if (this.#newClasses(classes)) this.#build(panel.classes);

    const winner = panel.classes[answer?.winner ?? -1];
    let name = winner?.name ?? (answer ? "no answer" : "…");
    if (served.withheld) name = "?";
    else if (!points.y.length) name = "nothing yet";
    if (this.#newWinner(name, classes)) {
      this.#name.replaceChildren(...(winner ? [swatch(winner)] : []), name);
    }
    setText(this.#notice, points.y.length ? (answer?.notice ?? "") : "Add some training points.");
    setAttribute(this.#notice, "data-tied", !!answer?.notice);

    const total = answer?.votes.reduce((sum, votes) => sum + votes) ?? 1;
    this.#rows.forEach(({ fill, count, share }, c) => {
      const votes = answer?.votes[c] ?? 0;
      fill.style.transform = `scaleX(${votes / total})`;
      const weighted = panel.rules?.weighted;
      setText(count, answer && !weighted ? `${votes} of ${total} = ` : "");
      setText(share, answer ? `${weighted ? votes : Math.round((100 * votes) / total)}%` : "");
    });
  }

  /** @param {ClassStyle[]} classes */
  #build(classes) {
    const longest = classes.reduce(
      (most, { name }) => (name.length > most.length ? name : most),
      "",
    );
    const long = longest.length > SHORT_NAME;
    setAttribute(this.#bars, "data-long", long);
    setAttribute(this.#status, "data-longest", long ? `Predicted: \u2003 ${longest}` : "");
    this.#bars.replaceChildren();
    this.#rows = classes.map((style) => {
      const [fill, count, share] = [el("span"), el("span", { class: "count" }), el("span")];
      fill.style.background = style.color;
      const name = el("span", { class: "name" }, swatch(style), style.name);
      const figures = el("span", { class: "share" }, count, share);
      this.#bars.append(name, el("span", { class: "track" }, fill), figures);
      return { fill, count, share };
    });
  }
}
