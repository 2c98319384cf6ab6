// The projector's panel: how to join, how many have answered and, in turn, what they answered.

import { button, el, setText } from "../../../board/js/dom.js";
import { table } from "./shared.js";

const REOPEN_MS = 1500;

/** What a parent's panel was built from, apart from the counts. @type {WeakMap<Element, string>} */
const built = new WeakMap();

/** @param {LiveComponent<Uint8Array>} component */
export default function ({ data, parentElement, setTriggerValue }) {
  /** @type {Hall} */
  const hall = JSON.parse(new TextDecoder().decode(data));
  const { answered, present, arrivals, lost, ...fixed } = hall;
  // The room's store has started afresh. Any run of the page opens the room again.
  if (lost) setTimeout(() => setTriggerValue("lost", true), REOPEN_MS);
  if (built.get(parentElement) !== JSON.stringify(fixed)) {
    built.set(parentElement, JSON.stringify(fixed));
    parentElement.querySelector(".knn-hall")?.remove();
    parentElement.append(panel(hall, () => setTriggerValue("again", true)));
  }
  setText(/** @type {Element} */ (parentElement.querySelector(".count")), count(hall));
  if (arrivals) {
    globalThis.knnArrivals = arrivals;
    dispatchEvent(new Event("knn-arrivals"));
  }
}

/** @param {Hall} hall */
function count({ kind, phase, answered, present, right, did }) {
  if (!kind || kind === "watch") return `${present} joined`;
  if (right !== undefined) return `${right} of ${answered} were right`;
  return `${phase === "closed" ? "Closed: " : ""}${answered} of ${present} ${did}`;
}

/** @param {Hall} hall @param {() => void} again */
function panel(hall, again) {
  const root = el("section", { class: "knn-hall", "aria-label": "The class" });
  Object.assign(root.dataset, { layout: hall.layout, phase: hall.phase ?? "open" });
  const counter = el("p", { class: "count", role: "status" });
  if (hall.layout === "lobby") {
    root.append(invitation(hall, counter));
    return root;
  }
  const card = el("div", { popover: "" }, invitation(hall));
  const join = button(`Join: ${hall.code}`, () => card.showPopover());
  const status = el("div", { class: "status" }, counter);
  if (hall.phase === "open" && hall.round > 1)
    status.append(el("p", {}, "Discuss, then vote again."));
  if (hall.phase === "shown") status.append(voteAgain(again));
  if (hall.scene) {
    status.append(el("a", { href: hall.scene, target: "_blank" }, "Open in the playground"));
  }
  join.className = "join";
  status.append(el("p", { class: "place" }, `Stop ${hall.place}`), join, card);
  const parts = [table(hall.table ?? []), bars(hall), ...verdict(hall)];
  root.append(status, el("div", { class: "answers" }, ...parts));
  return root;
}

/** @param {Hall} hall @param {Node[]} more */
function invitation({ qr, address, code }, ...more) {
  const lines = [el("p", {}, "Or go to"), el("p", { class: "address" }, address)];
  lines.push(el("p", {}, "and type"), el("p", { class: "code" }, code));
  const picture = el("img", { src: qr, alt: "QR code to join the class" });
  return el("div", { class: "invitation" }, picture, el("div", {}, ...lines, ...more));
}

/** The key V presses it too. @param {() => void} again */
function voteAgain(again) {
  const element = button("Discuss and vote again", again);
  element.ariaKeyShortcuts = "V";
  const onKey = (/** @type {KeyboardEvent} */ { key, ctrlKey, metaKey }) => {
    if (!element.isConnected) removeEventListener("keydown", onKey);
    else if (key.toLowerCase() === "v" && !ctrlKey && !metaKey) again();
  };
  addEventListener("keydown", onKey);
  return element;
}

/** The options and, once they are shown, a bar for each round. @param {Hall} hall */
function bars({ bars = [], kind, layout, phase }) {
  const rounds = bars[0]?.counts.map((_, i) => i) ?? [];
  const totals = rounds.map((i) => bars.reduce((sum, { counts }) => sum + counts[i], 0) || 1);
  const shown =
    layout === "strip" || (phase === "revealed" && layout === "column") ? rounds.slice(-1) : rounds;
  const list = el("div", { class: "bars", role: "list" });
  list.dataset.rounds = `${shown.length}`;
  list.hidden = !bars.length;
  list.style.setProperty("--rows", `${bars.length}`);
  if (shown.length === 2) {
    const heads = ["", "Before discussion", "After discussion"].map((text) => el("span", {}, text));
    list.append(el("div", { class: "heads", role: "listitem" }, ...heads));
  }
  bars.forEach(({ label, counts, right }, i) => {
    const letter = el("b", { class: "letter" }, right ? "✓" : String.fromCharCode(65 + i));
    const name = el(
      "span",
      { class: "label" },
      ...(kind === "option" || right ? [letter] : []),
      label,
    );
    const row = el("div", { class: right ? "row right" : "row", role: "listitem" }, name);
    for (const round of shown) {
      const share = counts[round] / totals[round];
      const figure = el(
        "span",
        {},
        `${Math.round(100 * share)}%`,
        el("i", {}, ` (${counts[round]})`),
      );
      row.append(el("span", { class: "bar", style: `--share: ${share}` }, figure));
    }
    list.append(row);
  });
  return list;
}

/** @param {Hall} hall */
function verdict({ answer, takeaway, wrong, bars }) {
  const lines = [];
  const lead =
    answer && !bars?.some(({ right }) => right) ? [el("b", {}, `Answer: ${answer}. `)] : [];
  if (takeaway) lines.push(el("p", { class: "takeaway" }, ...lead, takeaway));
  if (wrong) {
    const [, students, said, name] = wrong;
    const who = el("b", {}, `Commonest wrong answer, “${said}” (${students}): `);
    lines.push(el("p", { class: "mistake" }, who, name));
  }
  return lines;
}
