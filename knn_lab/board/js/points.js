// The training points as a table. It keeps no copy of them: each box shows what the board shows,
// and what is typed into it goes to Python as one more edit. See scenes/typed.py.

import { button, changes, el, notANumber, setText, typedNumber } from "./dom.js";
import { swatch } from "./markers.js";

const COLUMNS = ["x", "y", "class"];
const MAX_NAME = "40"; // as in scenes/edits.py
const HINT = "Type a new point into the last row, or paste rows of x, y and class there.";

export class PointsTable {
  #body = el("tbody");
  #options = el("datalist", { id: "classes" });
  #classes = el("div", { class: "row names", role: "group", "aria-label": "Class names" });
  #axes = ["x", "y"].map((name, i) => this.#nameBox(`Name of ${name}`, "axis", i));
  #heads = [el("span"), el("span")];
  #entry = COLUMNS.map((column) => this.#cell(column, `${column} of a new point`));
  #scroll = el("div", { class: "scroll" });
  element = el("details", { class: "points" }, el("summary", {}, "Points table"));
  /** Boxes that are being typed into, or whose edit is on its way. @type {Map<HTMLInputElement, "typing" | "sent">} */
  #busy = new Map();
  /** @type {HTMLInputElement[][]} */
  #rows = [];
  #newState = changes();
  #newClasses = changes();

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
    const line = (/** @type {"th" | "td"} */ tag, /** @type {(Node | string)[]} */ cells) =>
      el("tr", {}, ...cells.map((cell) => el(tag, {}, cell)));
    const head = line("th", ["Row", ...this.#heads, "Class"]);
    const foot = line("td", ["New", ...this.#entry]);
    const axes = this.#axes.map((box, i) => el("label", {}, `Name of ${COLUMNS[i]}`, box));
    this.#scroll.append(el("table", {}, el("thead", {}, head), this.#body, el("tfoot", {}, foot)));
    const hint = el("p", { class: "hint" }, HINT);
    this.element.append(
      this.#scroll,
      hint,
      el("div", { class: "row" }, ...axes),
      this.#classes,
      this.#options,
    );
    this.element.ontoggle = () => {
      board.redraw();
      requestAnimationFrame(() => this.element.scrollIntoView({ block: "nearest" }));
    };
    this.element.addEventListener("focusout", ({ target }) => {
      const box = /** @type {HTMLInputElement} */ (target);
      if (this.#busy.get(box) === "typing") this.#busy.delete(box); // left as it was
    });
    this.element.oninput = ({ target }) =>
      this.#busy.set(/** @type {HTMLInputElement} */ (target), "typing");
    this.#scroll.onpaste = this.#paste;

    this.#entry.forEach((box, i) => {
      box.placeholder = COLUMNS[i];
      box.onchange = () => this.#add();
      box.onkeydown = (event) => {
        // As in a spreadsheet, the end of a row leads to the start of the next.
        const last = i === 2 && event.key === "Tab" && !event.shiftKey && box.value;
        if (event.key !== "Enter" && !last) return;
        event.preventDefault();
        this.#add();
        this.#entry
          .find((each, at) => (at < 2 ? typedNumber(each.value) === null : !each.value))
          ?.focus();
      };
    });
  }

  /** @param {View} view */
  update({ served, panels: [{ panel, points }] }) {
    this.element.hidden = !served.typing || served.present;
    if (this.element.hidden || !this.element.open) return;
    if (!this.board.channel.ops.length) {
      for (const [box, state] of this.#busy) if (state === "sent") this.#busy.delete(box);
    }
    if (!this.#newState(points, served, this.board.toolbar.complaint, ...this.#busy.keys())) return;

    const count = points.y.length;
    const grown = count > this.#rows.length && this.#rows.length > 0;
    for (; this.#rows.length > count; this.#rows.pop()) this.#body.lastChild?.remove();
    while (this.#rows.length < count) this.#addRow(this.#rows.length);
    if (grown) this.#scroll.scrollTop = this.#scroll.scrollHeight;
    this.#rows.forEach(([x, y, label], row) => {
      this.#show(x, `${points.X[2 * row]}`);
      this.#show(y, `${points.X[2 * row + 1]}`);
      this.#show(label, panel.classes[points.y[row]].name);
    });
    panel.axes.forEach((name, i) => {
      this.#show(this.#axes[i], name);
      setText(this.#heads[i], name);
    });
    this.#showClasses(panel.classes);
  }

  /** @param {HTMLInputElement} box @param {string} text */
  #show(box, text) {
    if (!this.#busy.has(box) && box.value !== text) box.value = text;
  }

  /** A box for each name, and an empty one for a new class. @param {ClassStyle[]} classes */
  #showClasses(classes) {
    const labels = this.#classes.children;
    if (this.#newClasses(JSON.stringify(classes))) {
      this.#options.replaceChildren(...classes.map(({ name }) => el("option", { value: name })));
      while (labels.length > classes.length + 1) this.#classes.lastChild?.remove();
      while (labels.length <= classes.length) {
        const box = this.#nameBox(`Name of class ${labels.length + 1}`, "class", labels.length);
        box.placeholder = "New class";
        this.#classes.append(el("label", {}, el("span"), box));
      }
      for (const [c, label] of [...labels].entries()) {
        label.firstChild?.replaceWith(classes[c] ? swatch(classes[c]) : el("span"));
      }
    }
    for (const [c, box] of this.#classes.querySelectorAll("input").entries()) {
      this.#show(box, classes[c]?.name ?? "");
    }
  }

  /** @param {number} row */
  #addRow(row) {
    const boxes = COLUMNS.map((column) => this.#cell(column, `${column} of row ${row + 1}`));
    const remove = button("×", () => {});
    Object.assign(remove, { ariaLabel: `Delete row ${row + 1}`, tabIndex: -1 });
    remove.onclick = ({ detail }) => detail < 2 && this.#send({ op: "edit", row }, []);
    const number = el("td", {}, remove, `${row + 1}`);
    const line = el("tr", {}, number, ...boxes.map((box) => el("td", {}, box)));
    line.onchange = () => {
      const cells = this.#read(boxes);
      if (cells) this.#send({ op: "type", row, cells }, boxes);
      else for (const box of boxes) this.#busy.delete(box); // the point's own values come back
    };
    // Tab goes from a row's last box to the next row's first; Shift+Tab reaches its button.
    line.addEventListener("focusin", () => (remove.tabIndex = 0));
    line.addEventListener("focusout", () => (remove.tabIndex = -1));
    line.onpointerenter = () => this.board.light(row);
    line.onpointerleave = () => this.board.light(-1);
    this.#body.append(line);
    this.#rows.push(boxes);
  }

  /** The new point, once all three of its boxes are filled. */
  #add() {
    const cells = this.#entry.every(({ value }) => value.trim()) && this.#read(this.#entry);
    if (!cells) return;
    this.#send({ op: "type", cells }, this.#entry);
    for (const box of this.#entry) box.value = "";
  }

  /** A row's x, y and class, or null after a complaint. @param {HTMLInputElement[]} boxes */
  #read(boxes) {
    const [x, y] = boxes.map(({ value }) => typedNumber(value));
    const label = boxes[2].value.trim();
    if (x !== null && y !== null && label) return [x, y, label];
    const wrong = x === null ? "x" : y === null ? "y" : "";
    this.board.toolbar.complaint = wrong ? notANumber(wrong) : "Every point needs a class.";
    this.board.redraw();
    return null;
  }

  /** @param {Op} op @param {HTMLInputElement[]} boxes */
  #send(op, boxes) {
    const { channel, toolbar } = this.board;
    toolbar.complaint = "";
    for (const box of boxes) this.#busy.set(box, "sent");
    if (op.row === undefined || channel.rowsKnown) channel.command(op);
  }

  #paste = (/** @type {ClipboardEvent} */ event) => {
    const text = event.clipboardData?.getData("text/plain").trim() ?? "";
    const intoEntry = this.#entry.slice(0, 2).some((box) => box === event.target);
    if (!/[\t\n]/.test(text) && !(intoEntry && /[,; ].+[,; ]/.test(text))) return;
    event.preventDefault();
    this.#send({ op: "paste", text: text.slice(0, 200_000) }, []);
  };

  /** @param {string} column @param {string} name */
  #cell(column, name) {
    const box = el("input", { "aria-label": name, autocomplete: "off", maxlength: MAX_NAME });
    if (column === "class") box.setAttribute("list", "classes");
    return box;
  }

  /** @param {string} name @param {"axis" | "class"} op @param {number} index */
  #nameBox(name, op, index) {
    const box = el("input", { "aria-label": name, autocomplete: "off", maxlength: MAX_NAME });
    box.onchange = () => this.#send({ op, index, text: box.value }, [box]);
    return box;
  }
}
