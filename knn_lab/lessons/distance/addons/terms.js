// One distance as a table with a column for each feature, and the Σ formula filled in.
// See knn_lab/lessons/distance/penguin_boards.py.

import { changes, el, setAttribute, setText } from "../../../board/js/dom.js";
import { swatch } from "../../../board/js/markers.js";
import { halo } from "../../../board/js/neighborhood.js";
import { trace } from "./offsets.js";

/**
 * Each list has an entry for every feature that may be shown.
 * @typedef {{row: number, lines: string[][], squares: string[], sides: number[],
 *   distances: string[], places: string[]}} Comparison
 * @typedef {{features: string[], count: number, other: number, comparisons: Comparison[],
 *   color: string}} Data
 */

/** @param {string} letter */
const indexed = (letter) => el("span", {}, el("var", {}, letter), el("sub", {}, "j"));

/** @param {(Node | string)[]} inside */
const root = (...inside) => el("span", { class: "root" }, "√", el("span", {}, ...inside));

/** Notation, which waits for the reveal. @param {(Node | string)[]} inside */
const symbols = (...inside) => el("span", { class: "symbols" }, ...inside);

/** @param {Data} data */
function build({ features, color }) {
  const species = el("span");
  const heads = [
    ["Yours", symbols(", ", indexed("a"))],
    [species, symbols(", ", indexed("b"))],
    ["Gap", symbols(", ", indexed("a"), " − ", indexed("b"))],
    [el("span", { class: "hint drawn" }, "Drawn as a square"), "Squared gap"],
  ];
  const columns = features.map((name, j) => {
    const [square, text] = [el("i", { style: `background: ${color}` }), el("b")];
    const cells = [el("td"), el("td"), el("td"), el("td", {}, square, text)];
    const head = el(
      "th",
      { scope: "col" },
      el("span", { class: "hint symbols" }, `j = ${j + 1}`),
      name,
    );
    return { head, cells, square, text };
  });
  const lines = heads.map((head, i) =>
    el("tr", {}, el("th", { scope: "row" }, ...head), ...columns.map(({ cells }) => cells[i])),
  );
  const top = el(
    "tr",
    {},
    el("td", { class: "hint" }, "Standardized"),
    ...columns.map(({ head }) => head),
  );
  return { table: el("table", {}, top, ...lines), species, columns };
}

/** @param {AddonHost} host @returns {Addon} */
export default function ({ above, channel }) {
  const [sum, total, place] = [el("span"), el("b"), el("p", { class: "hint" })];
  const sigma = el("span", { class: "sigma" }, "Σ", el("sub", {}, "j"));
  const general = root(sigma, " (", indexed("a"), " − ", indexed("b"), ")²");
  const inWords = el("span", { class: "words" }, root("the squared gaps, added up"));
  const formula = el(
    "p",
    { class: "formula", role: "status", "aria-live": "off" },
    el("span", {}, "Distance = ", symbols(general), inWords, " "),
    el("span", {}, "= ", root(sum), " "),
    el("span", {}, "= ", total),
  );
  const element = above.appendChild(el("div", { class: "terms" }, formula, place));
  /** @type {ReturnType<typeof build> | undefined} */
  let parts;
  const newSpecies = changes();
  /** @param {Data} data */
  const compared = (data) => data.comparisons[+(channel.value("other") ?? data.other) - 1];

  return {
    /** @param {Data} data */
    update(view, data) {
      if (!parts) {
        parts = build(data);
        element.prepend(parts.table);
      }
      setAttribute(element, "data-told", !view.served.withheld);
      const shown = compared(data);
      const count = Math.min(+(channel.value("features") ?? data.count), shown.squares.length);
      const { points, panel } = view.panels[0];
      const style = panel.classes[points.y[shown.row]];
      if (newSpecies(style.name)) parts.species.replaceChildren(swatch(style), style.name);
      for (const [j, { head, cells, square, text }] of parts.columns.entries()) {
        const used = j < count;
        const blank = view.served.withheld ? "?" : "–";
        setAttribute(head, "data-used", used);
        for (const [i, line] of shown.lines.entries()) setText(cells[i], used ? line[j] : blank);
        setText(text, used ? shown.squares[j] : blank);
        square.style.setProperty("--length", `${used ? shown.sides[j] : 0}`);
      }
      setText(sum, shown.squares.slice(0, count).join(" + "));
      setText(total, shown.distances[count - 1]);
      setText(place, shown.places[count - 1]);
    },

    /** @param {Data} data */
    draw(pen, plot, { x, y, panels: [{ points, panel }] }, data) {
      const { row } = compared(data);
      const { color } = panel.classes[points.y[row]];
      /** @type {Pair} */
      const other = [points.X[2 * row], points.X[2 * row + 1]];
      trace(pen, plot, [[x, y], other], color, 3);
      halo(pen, plot, points, row, color, 0.35);
    },
  };
}
