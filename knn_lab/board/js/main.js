// Turns each reply into a board on the page, or an update of the one that is there.

import { Board } from "./board.js";
import { el } from "./dom.js";
import { MAX_BLOBS } from "./wire.js";

const PANEL_BLOBS = ["points", "rules", "spot", "field", "regions"];

/** @type {WeakMap<ShadowRoot, {board: Board, style: HTMLElement, order: number}>} */
const mounted = new WeakMap();

/** What Streamlit has yet to load will push the board about. @param {Element} host */
function isLoadingAbove(host) {
  const first = document.querySelector("[data-testid=stSkeleton]");
  return first && first.compareDocumentPosition(host) & Node.DOCUMENT_POSITION_FOLLOWING;
}

/** @param {Component} component @param {any} header @param {number} order @param {Code} code */
export default async function (component, header, order, code) {
  const { blobs } = knnLab;
  const root = component.parentElement;
  const close = () => {
    // Streamlit also calls this when a later reply overtakes one that is still being unpacked.
    if (root.isConnected) return;
    mounted.get(root)?.board.close();
    mounted.delete(root);
  };
  const send = (/** @type {object} */ request) => {
    for (const key of [...blobs.keys()].slice(0, -MAX_BLOBS)) blobs.delete(key);
    component.setStateValue("request", { ...request, have: [...blobs.keys()] });
  };

  // Python goes by what this tab last said it had.
  if (!header.needs.every((/** @type {string} */ key) => blobs.has(key))) {
    const board = mounted.get(root)?.board;
    if (board) Object.assign(board.channel, { send }).ask();
    else send({ id: `${Math.random()}` });
    return close;
  }
  for (const key of header.needs) {
    const blob = /** @type {() => Promise<any>} */ (blobs.get(key));
    blobs.delete(key);
    blobs.set(key, blob); // the oldest in use are forgotten first
  }

  /** @param {Record<string, any>} holder @param {string[]} names */
  const fill = (holder, names) =>
    names.map(async (name) => (holder[name] = await blobs.get(holder[name])?.()));
  /** @type {Served} */
  const served = header;
  /** @type {Record<string, (host: AddonHost) => Addon>} */
  const makers = {};
  await Promise.all([
    ...fill(served, ["grid"]),
    ...served.panels.flatMap((panel) => fill(panel, PANEL_BLOBS)),
    ...served.panels
      .flatMap(({ ahead }) => Object.values(ahead ?? {}))
      .flatMap((each) => fill(each, Object.keys(each))),
    ...served.addons.flatMap((addon) => fill(addon, ["lookup"])),
  ]);
  for (const { module } of served.addons) makers[module] = code.load(`addons/${module}.js`).default;

  while (!mounted.has(root) && isLoadingAbove(root.host)) await new Promise(requestAnimationFrame);
  let mount = mounted.get(root);
  if (!mount) {
    mount = { board: new Board(served, send), style: el("style"), order };
    mounted.set(root, mount);
    for (const old of root.querySelectorAll(":host > style, :host > .board")) old.remove();
    root.host.toggleAttribute("data-drawn", true); // see placeholder.html
    root.append(mount.style, mount.board.element);
  }
  if (order < mount.order) return close; // a later reply was quicker to unpack
  mount.order = order;
  const sheets = ["board.css", ...served.addons.map(({ module }) => `addons/${module}.css`)];
  const css = sheets.map((path) => code.sources[path] ?? "").join("");
  if (mount.style.textContent !== css) mount.style.textContent = css;
  mount.board.channel.send = send;
  mount.board.show(served, makers);
  return close;
}
