// A student's card. Every message says all that the room lacks, so a lost one is simply sent again.

import { default as boot } from "../../../board/js/boot.js";
import { button, el, setAttribute, setText } from "../../../board/js/dom.js";
import { same, Votes } from "./ballot.js";
import { keep, recall, table } from "./shared.js";

const RESEND_MS = 3000;
/** A phone with nothing to say still asks for its card now and then, in case a push went astray. */
const CHECK_MS = 30_000;
const TYPING_MS = 700;
/** Phones ask for a picture once all have their cards, and then not all at once. */
const [PAUSE_MS, SPREAD_MS] = [500, 1500];
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** @type {WeakMap<Element, Phone>} */
const phones = new WeakMap();

/** @param {LiveComponent<Uint8Array>} component */
export default function ({ data, parentElement, setTriggerValue }) {
  const phone = phones.get(parentElement) ?? new Phone(parentElement);
  phones.set(parentElement, phone);
  phone.send = (message) => setTriggerValue("message", message);
  phone.receive(...unwrap(data));
}

/** As in packing.py: a length, that much JSON, then bytes. @param {Uint8Array} bytes @returns {[any, Uint8Array]} */
function unwrap(bytes) {
  const end = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  return [JSON.parse(new TextDecoder().decode(bytes.subarray(4, end))), bytes.subarray(end)];
}

/** @param {object} header @param {Uint8Array} rest */
function wrap(header, rest) {
  const text = new TextEncoder().encode(JSON.stringify(header));
  const bytes = new Uint8Array(4 + text.length + rest.length);
  new DataView(bytes.buffer).setUint32(0, text.length, true);
  bytes.set(text, 4);
  bytes.set(rest, 4 + text.length);
  return bytes;
}

class Phone {
  send = (/** @type {object} */ _) => {};
  #votes = new Votes(
    () => recall("phone"),
    (entries) => keep("phone", entries),
  );
  #root = el("section", { class: "knn-phone", "aria-label": "The class's question" });
  #hider = el("style");
  #stage = el("div");
  #status = el("div", { class: "status", role: "status" });
  #card = /** @type {Card} */ ({});
  #closeBoard = () => {};
  #built = "";
  #cold = true;
  #timer = 0;
  #typing = 0;
  #sent = "";
  /** An answer that is not whole yet: a class before its tap, or too few picks. @type {Record<string, any>} */
  #draft = {};

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.querySelector(".knn-phone")?.remove();
    parent.append(this.#root);
  }

  /** @param {Card} card @param {Uint8Array} reply */
  receive(card, reply) {
    const arriving = card.picture !== this.#card.picture;
    this.#card = card;
    this.#cold &&= !card.warm;
    this.#votes.hear(card);
    const { code, phase, ballot, board, full } = card;
    const built = `${[code, ballot, board, full, card.kind === "lobby" && phase]}`;
    const rebuilt = built !== this.#built;
    if (rebuilt) {
      this.#build();
      this.#closeBoard();
    }
    this.#built = built;
    if (reply.length && (rebuilt || card.warm)) this.#drawBoard(...unwrap(reply));
    const current = `.st-key-followed-${card.picture}`;
    setText(this.#hider, `[class*=st-key-followed-]:not(${current}) { display: none }`);
    this.#update();
    this.#tell(arriving && card.joined && card.picture ? PAUSE_MS + Math.random() * SPREAD_MS : 0);
  }

  /** Send what the room lacks, unless that very message is still on its way. */
  #tell(wait = 0, again = false) {
    clearTimeout(this.#timer);
    const card = this.#card;
    const entry = this.#votes.owed(card);
    const picture = !!card.picture && !document.querySelector(`.st-key-followed-${card.picture}`);
    const lacking = !card.joined || this.#cold || picture || entry !== undefined;
    const { who } = this.#votes.kept;
    if (card.phase === "ended" || !this.#root.isConnected) return;
    if (!lacking || card.phase === "missing") {
      if (again) this.send({ who });
      this.#sent = "";
      this.#timer = setTimeout(() => this.#tell(0, true), CHECK_MS * (1 + Math.random()));
      return;
    }
    const message = { who, ballot: card.ballot, entry, cold: this.#cold, picture };
    if (!wait && (again || JSON.stringify(message) !== this.#sent)) {
      this.#sent = JSON.stringify(message);
      this.send({ ...message, cold: message.cold || !card.joined });
    }
    // Asking again for a picture would only slow down a server that is busy with the others'.
    const urgent = card.joined ? entry !== undefined : !card.full;
    const later = wait || RESEND_MS * (1 + Math.random()) * (urgent ? 1 : 5);
    this.#timer = setTimeout(() => this.#tell(0, true), later);
  }

  /** @param {Entry} entry */
  #choose(entry) {
    if (this.#card.phase !== "open") return;
    this.#votes.choose(this.#card, entry);
    this.#update();
    this.#tell();
  }

  #build() {
    const card = this.#card;
    const { entry } = this.#votes.of(card);
    clearTimeout(this.#typing);
    this.#draft = card.kind === "add" || card.kind === "survey" ? { choice: entry?.[2] } : {};
    this.#stage = el("div");
    if (card.kind === "lobby" || card.full) {
      const [title, text] = this.#waiting();
      const other = button("Enter another code", () => this.send({ leave: true }));
      const words = el("div", { class: "waiting", role: "status" }, el("h2", {}, title), text);
      this.#root.replaceChildren(this.#hider, words, other);
      return;
    }
    const form = el("form", { novalidate: "" }, ...this.#boxes(entry), this.#choices());
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#compose();
    };
    const parts = [this.#status, this.#stage];
    if (["move", "add", "pick"].includes(card.kind)) parts.reverse(); // the board takes the answer
    this.#root.replaceChildren(
      this.#hider,
      el("p", { class: "place" }, `Class ${card.code} · ${card.place}`),
      el("p", { class: "intro" }, card.intro),
      el("h2", {}, card.prompt),
      table(card.table),
      form,
      ...parts,
    );
    this.#root.scrollIntoView({ block: "start" });
  }

  #waiting() {
    const { phase, code, full } = this.#card;
    if (full) return ["No seat is free.", full];
    if (phase === "ended") return ["This class has ended.", "Thank you for taking part."];
    if (phase === "open")
      return ["You are in.", "Look at the projector. The questions appear here."];
    return this.#votes.kept.code === code
      ? ["Waiting for the projector.", "If the class is still on, it comes back with your answer."]
      : [`No class has the code ${code}.`, "Check the code on the projector."];
  }

  /** Boxes for numbers. A pause sends them, because not everyone presses Enter. @param {Entry} [entry] */
  #boxes(entry) {
    const { kind, how, numbers = [] } = this.#card;
    const fields =
      kind === "number"
        ? [[how, entry]]
        : numbers.map(([name, most], i) => [`${name} (0 to ${most})`, entry?.[i]]);
    return fields.map(([name, value]) => {
      const box = el("input", { inputmode: "decimal", autocomplete: "off", maxlength: "20" });
      box.value = `${value ?? ""}`;
      box.oninput = () => {
        clearTimeout(this.#typing);
        this.#typing = setTimeout(() => this.#compose(), TYPING_MS);
      };
      box.onchange = () => this.#compose();
      const label = el("label", {}, `${name}`, box);
      if (kind !== "number") return label;
      // A phone's keypad for numbers may have no minus sign.
      const sign = button("±", () => {
        box.value = box.value.startsWith("-") ? box.value.slice(1) : `-${box.value}`;
        this.#compose();
      });
      sign.ariaLabel = "Change the sign";
      return el("div", { class: "number" }, label, sign, el("button", {}, "Send"));
    });
  }

  #choices() {
    const { kind, choices } = this.#card;
    const buttons = choices.map(([value, words], i) => {
      const element = button(words, () => {
        this.#draft.choice = value;
        this.#compose();
      });
      if (kind === "option") element.prepend(el("b", { "aria-hidden": "true" }, LETTERS[i]));
      element.value = `${value}`;
      return element;
    });
    return el("div", { class: "choices", "data-kind": kind }, ...buttons);
  }

  /** Put an answer together from the card's controls, and send it if it is whole. */
  #compose() {
    const { kind, picks } = this.#card;
    const { choice, x, y, picked = "" } = this.#draft;
    const typed = [...this.#root.querySelectorAll("input")].map(({ value }) => value.trim());
    const numbers = typed.map((text) => (text ? +text.replace(",", ".") : undefined));
    const rows = picked.split(".").filter(Boolean).map(Number);
    /** @type {Record<string, any>} */
    const entries = {
      number: typed[0],
      survey: [...numbers, choice],
      move: [+x, +y],
      add: [+x, +y, choice],
      pick: rows.length === picks ? rows : [undefined],
    };
    const entry = entries[kind] ?? [choice];
    const whole = kind === "number" ? /\d/.test(entry) : entry.every(Number.isFinite);
    this.#draft.unfinished = !whole;
    if (whole) this.#choose(entry);
    else this.#update();
  }

  /**
   * The board came with the card and asks for no answers, so this stands in for its server.
   * @param {any} header @param {Uint8Array} blobs
   */
  #drawBoard(header, blobs) {
    const { kind, board } = this.#card;
    const stage = this.#stage;
    const parentElement = stage.shadowRoot ?? stage.attachShadow({ mode: "open" });
    const { entry } = this.#votes.of(this.#card);
    if (Array.isArray(entry) && kind === "pick") this.#draft.picked ??= entry.join(".");
    if (entry && ["move", "add"].includes(kind)) {
      this.#draft = { x: `${entry[0]}`, y: `${entry[1]}`, ...this.#draft };
    }
    const answer = async (ack = "") => {
      const values = { ...header.values, ...this.#draft };
      const data = wrap({ ...header, values, ack, more: 0 }, blobs);
      if (stage !== this.#stage) return;
      this.#closeBoard = (await boot({ data, parentElement, setStateValue })) ?? this.#closeBoard;
    };
    /** @param {string} _ @param {any} request */
    const setStateValue = (_, request) => {
      if (!request.set) {
        this.#cold = true; // the tab has forgotten the board's script
        return this.#tell();
      }
      if (this.#card.phase === "open" && Object.keys(request.set).length) {
        Object.assign(
          this.#draft,
          { x: header.values.x, y: header.values.y, ...this.#draft },
          request.set,
        );
        this.#compose();
      }
      answer(request.id);
    };
    stage.hidden = !board; // then it only brings the script
    answer();
  }

  #update() {
    const card = this.#card;
    const { entry, counted } = this.#votes.of(card);
    const [open, revealed] = [card.phase === "open", card.phase === "revealed"];
    const chosen = ["add", "survey"].includes(card.kind) ? this.#draft.choice : entry?.[0];
    Object.assign(this.#root.dataset, { phase: card.phase, kind: card.kind });
    for (const control of this.#root.querySelectorAll("form :is(button, input)")) {
      control.toggleAttribute("disabled", !open);
    }
    for (const choice of this.#root.querySelectorAll(".choices button")) {
      const value = Number(choice.getAttribute("value"));
      const words = card.choices.find(([each]) => each === value)?.[1];
      setAttribute(choice, "aria-pressed", value === chosen);
      setAttribute(choice, "data-right", revealed && words === card.answer);
    }
    const [tone, lead, ...rest] = revealed
      ? this.#verdict(counted)
      : this.#progress(entry, counted);
    if (this.#status.dataset.said === `${[lead, rest]}`) return;
    Object.assign(this.#status.dataset, { tone, said: `${[lead, rest]}` });
    const lines = rest.filter(Boolean).map((text) => el("p", {}, text));
    this.#status.replaceChildren(el("p", { class: "lead" }, lead), ...lines);
  }

  /** A tone, then sentences. @param {Entry | undefined} entry @param {Counted | undefined} counted */
  #progress(entry, counted) {
    const { kind, phase, how, refused } = this.#card;
    const kept = counted ? "Your earlier answer still counts." : "";
    if (kind === "watch") return ["", how || "There is nothing to answer here."];
    if (phase !== "open") {
      const yours = counted ? "Your answer is counted." : entry ? "Your answer came too late." : "";
      return ["", "The vote has closed.", yours];
    }
    if (this.#draft.unfinished) {
      return ["", kind === "survey" ? "Give both numbers, and pick a group." : how, kept];
    }
    if (entry === undefined) return ["", (kind !== "number" && how) || "Give your answer."];
    if (refused && same(refused.entry, entry)) return ["wrong", refused.why, kept];
    if (this.#votes.owed(this.#card) !== undefined) return ["", "Sending your answer…"];
    if (kind === "goal") {
      return entry.at(-1)
        ? ["counted", "You got there, and it is counted."]
        : ["", "Your latest try is counted.", "It does not meet the goal yet."];
    }
    return ["counted", "Your answer is counted.", "You can change it until the vote closes."];
  }

  /** @param {Counted | undefined} counted */
  #verdict(counted) {
    const { kind, mistakes, answer, takeaway } = this.#card;
    const [mistake, key] = [counted && mistakes[counted.response], answer && `Answer: ${answer}.`];
    if (mistake === "") return ["right", kind === "goal" ? "You got there." : "Right.", takeaway];
    if (mistake) return ["wrong", "Not quite.", mistake, key, takeaway];
    return key ? ["", "You gave no answer in time.", key, takeaway] : ["", takeaway];
  }
}
