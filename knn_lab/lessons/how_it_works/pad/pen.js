// Ink on the screen, and a hand that makes it. compute/ink.py says how ink is spelled.

const SPACING = 5; // between a stroke's points, in the pad's units

/** @param {string} tag @param {Record<string, string | number>} attributes */
export function svg(tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** A square that shows a drawing. @param {number} size */
export function sheet(size, ink = "") {
  const element = svg("svg", {
    viewBox: `0 0 ${size} ${size}`,
    class: "ink",
    "aria-hidden": "true",
  });
  const path = element.appendChild(svg("path", { d: outline(ink) }));
  return { element, show: (/** @type {string} */ now) => path.setAttribute("d", outline(now)) };
}

/** A path that rounds off the corners between a stroke's points. @param {string} ink */
function outline(ink) {
  const strokes = ink.split(".").filter(Boolean);
  const paths = strokes.map((stroke) => {
    const numbers = (stroke.match(/../g) ?? []).map((byte) => Number.parseInt(byte, 16));
    let path = `M${numbers.slice(0, 2)}`;
    for (let i = 0; i + 2 < numbers.length; i += 2) {
      const [x, y, nextX, nextY] = numbers.slice(i, i + 4);
      path += `Q${[x, y, (x + nextX) / 2, (y + nextY) / 2]}`;
    }
    return `${path}L${numbers.slice(-2)}`;
  });
  return paths.join("");
}

/**
 * Follow a finger, a pen or a mouse. `on.move` gets the whole stroke so far.
 * @param {HTMLElement} surface @param {number} size
 * @param {{down(): void, move(stroke: string): void, up(): void}} on
 */
export function follow(surface, size, on) {
  /** @type {{id: number, stroke: string, last: number[]} | null} */
  let hand = null;

  /** @param {PointerEvent} event @param {number} least */
  const add = ({ clientX, clientY }, least) => {
    if (!hand) return;
    const { left, top, width } = surface.getBoundingClientRect();
    const at = [clientX - left, clientY - top].map((pixels) =>
      Math.max(0, Math.min(size - 1, Math.round((pixels / width) * size))),
    );
    if (Math.hypot(at[0] - hand.last[0], at[1] - hand.last[1]) < least) return;
    hand.last = at;
    hand.stroke += at.map((part) => part.toString(16).padStart(2, "0")).join("");
    on.move(hand.stroke);
  };

  surface.onpointerdown = (event) => {
    if (hand || event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    hand = { id: event.pointerId, stroke: "", last: [0, 0] };
    on.down();
    add(event, 0);
  };
  surface.onpointermove = (event) => {
    if (event.pointerId === hand?.id) add(event, SPACING);
  };
  surface.onpointerup = surface.onpointercancel = (event) => {
    if (event.pointerId !== hand?.id) return;
    if (event.type === "pointerup") add(event, 1);
    hand = null;
    on.up();
  };
}
