// A toggle on each square of the grid, numbered along the bottom row first. A drag paints them.

import { el, setAttribute } from "../../board/js/dom.js";

const [COLUMNS, ROWS] = [8, 6];
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: COLUMNS, ArrowDown: -COLUMNS };

/** @param {AddonHost} host @returns {Addon} */
export default function ({ channel }) {
  const shaded = () => new Set(channel.value("picked").split(".").filter(Boolean).map(Number));
  /** @param {number} square @param {boolean} on */
  function shade(square, on) {
    const now = shaded();
    if (now.has(square) === on) return;
    now[on ? "add" : "delete"](square);
    channel.wish({ picked: [...now].join(".") });
  }

  const squares = Array.from({ length: COLUMNS * ROWS }, (_, square) => {
    const [x, y] = [square % COLUMNS, Math.floor(square / COLUMNS)];
    const label = `x from ${x} to ${x + 1}, y from ${y} to ${y + 1}`;
    const toggle = el("button", { type: "button", "aria-label": label });
    toggle.tabIndex = square ? -1 : 0;
    toggle.style.gridArea = `${ROWS - y} / ${x + 1}`;
    // A pointer has done its work by now; this is for keys and screen readers.
    toggle.onclick = ({ detail }) => detail || shade(square, !shaded().has(square));
    toggle.onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      squares[square + ARROWS[event.key]]?.focus();
    };
    return toggle;
  });
  const label = "Squares. Arrow keys move, and Space shades.";
  const grid = el("div", { class: "squares", role: "toolbar", "aria-label": label }, ...squares);

  let painting = true;
  /** @param {PointerEvent} event */
  function under({ clientX, clientY }) {
    const { left, bottom, width, height } = grid.getBoundingClientRect();
    const x = Math.floor((COLUMNS * (clientX - left)) / width);
    const y = Math.floor((ROWS * (bottom - clientY)) / height);
    return x >= 0 && x < COLUMNS && y >= 0 && y < ROWS ? y * COLUMNS + x : -1;
  }
  grid.onpointerdown = grid.onpointermove = (event) => {
    event.stopPropagation();
    const square = under(event);
    if (event.buttons !== 1 || square < 0) return;
    if (event.type === "pointerdown") painting = !shaded().has(square);
    shade(square, painting);
  };

  return {
    update() {
      const now = shaded();
      squares.forEach((toggle, square) => {
        setAttribute(toggle, "aria-pressed", now.has(square));
      });
    },
    draw(_, plot, view) {
      if (grid.parentElement !== plot.element) plot.element.append(grid);
      for (const [side, pixels] of Object.entries(plot.box)) {
        grid.style.setProperty(side, `${pixels}px`);
      }
      grid.style.setProperty("--shade", view.panels[0].panel.classes[1].color);
    },
  };
}
