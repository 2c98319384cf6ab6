// Elements are built from text nodes only, so that users' names stay text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Writing the same text again would still cost a layout. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {Element} element @param {string} name @param {string | boolean} value */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
}

/** @param {string} label @param {() => void} action */
export function button(label, action) {
  const element = el("button", { type: "button" }, label);
  element.onclick = action;
  return element;
}

/** A test that is true whenever its arguments differ from those of the call before. */
export function changes() {
  /** @type {unknown[] | null} */
  let last = null;
  return (/** @type {unknown[]} */ ...now) => {
    const same = last?.length === now.length && now.every((value, i) => value === last?.[i]);
    last = now;
    return !same;
  };
}

/** A number for reading: two decimals, or three digits if it is small. @param {number} value */
export function figure(value) {
  const small = value !== 0 && Math.abs(value) < 0.1;
  const digits = small
    ? { maximumSignificantDigits: 3 }
    : { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return value.toLocaleString("en-US", digits);
}

/** Null if it is no number. @param {string} typed */
export function typedNumber(typed) {
  // One comma before one or two digits is a decimal comma; 1,000 could be either, so it is not.
  const text = typed
    .trim()
    .replace("−", "-")
    .replace(/^(-?\d*),(\d\d?)$/, "$1.$2");
  return text !== "" && Number.isFinite(+text) ? +text : null;
}

export const notANumber = (/** @type {string} */ name) =>
  `${name} must be a number, such as 2.5 or 1000.`;
