// A few rows of the table, before and after scaling, as Python wrote them out.

import { changes, el } from "../../../board/js/dom.js";
import { swatch } from "../../../board/js/markers.js";

/**
 * A row's head is a class's position, or the name of a figure about all rows.
 * @typedef {{features: string[], formula: string, note: string,
 *   rows: [number | string, string[]][]}} Table
 */

/** @param {AddonHost} host @returns {Addon} */
export default function ({ side }) {
  const table = side.appendChild(el("table", { class: "before-after" }));
  const isNew = changes();
  return {
    /** @param {View} view @param {Table} data */
    update({ panels }, { features, formula, note, rows }) {
      if (!isNew(formula)) return;
      const { classes } = panels[0].panel;
      const halves = ["Before", "After"].map((half) => el("th", { colspan: "2" }, half));
      const columns = [...features, ...features].map((name) => el("th", {}, name));
      const lines = rows.map(([head, cells]) => {
        const style = typeof head === "number" && classes[head];
        const name = style
          ? [swatch(style), el("span", {}, style.name)]
          : [`${head}`, el("span", {}, " of all")];
        const values = cells.map((cell) => el("td", {}, cell));
        return el("tr", {}, el("th", { scope: "row" }, ...name), ...values);
      });
      table.replaceChildren(
        el("caption", { class: "hint" }, note, el("br"), formula),
        el("tr", {}, el("td"), ...halves),
        el("tr", {}, el("td"), ...columns),
        ...lines,
      );
    },
  };
}
