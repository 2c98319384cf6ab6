// The conversation with Python: at most one request in flight, and the latest wish wins.

const RESEND_MS = 2500;
const LINGER_MS = 220;
/** Settings whose answers have been sent ahead, or that change no answer. */
const LOOKED_UP = ["x", "y", "k", "regions"];
/** What need not be asked while the hand is on it. @type {Record<string, string[]>} */
const QUIET = { point: ["x", "y"], k: ["k"] };

export class Channel {
  /** Settings that Python has not confirmed. @type {Record<string, string>} */
  wishes = {};
  /** Likewise, edits and commands. @type {Op[]} */
  ops = [];
  /** The move of a training point that is still in the hand. @type {Op | null} */
  held = null;
  /** @type {Holding} */
  holding = null;
  /** @type {{id: string, set: Record<string, string>, ops: Op[], rest: boolean} | null} */
  flight = null;
  #owesRest = false;
  #closed = false;
  #resend = 0;
  #linger = 0;

  /** @param {Served} served @param {(request: object) => void} send @param {() => void} changed */
  constructor(served, send, changed) {
    this.served = served;
    this.send = send;
    this.changed = changed;
  }

  /** @param {string} name */
  value(name) {
    return this.wishes[name] ?? this.served.values[name];
  }

  /** Whether what was served answers some other setting or other points. */
  get stale() {
    const harmless = [...LOOKED_UP, this.served.pick];
    return this.ops.length > 0 || this.#heldMoved || this.#unconfirmed(harmless);
  }

  get settled() {
    return !this.flight && !this.holding && !this.#needed;
  }

  /** @param {Record<string, string | number>} settings */
  wish(settings) {
    for (const [name, value] of Object.entries(settings)) this.wishes[name] = `${value}`;
    this.#pump();
  }

  /** @param {Op} op */
  command(op) {
    if (op.op === "reset") this.wishes = {};
    this.ops = [...this.ops, op];
    this.#pump();
  }

  /** @param {Holding} what @param {Op | null} held */
  hold(what, held = null) {
    clearTimeout(this.#linger);
    this.holding = what;
    this.held = held;
    this.#pump();
  }

  /** Keys have no release to wait for, so a short pause counts as one. @param {Holding} what */
  linger(what) {
    this.hold(what);
    this.#linger = setTimeout(() => this.hold(null), LINGER_MS);
  }

  /** @param {Op} op */
  drop(op) {
    this.ops = [...this.ops, op];
    this.hold(null);
  }

  /** @param {Served} served */
  receive(served) {
    this.served = served;
    if (this.flight?.id === served.ack) {
      for (const [name, sent] of Object.entries(this.flight.set)) {
        if (this.wishes[name] === sent) delete this.wishes[name];
      }
      this.ops = this.ops.slice(this.flight.ops.length);
      this.#owesRest = !this.flight.rest;
      this.flight = null;
      clearTimeout(this.#resend);
    }
    if (!served.more) return this.#pump();
    this.changed(); // draw first: sending keeps Streamlit busy for a frame
    requestAnimationFrame(() => setTimeout(() => this.#closed || this.#pump()));
  }

  /** Ask now, or again: a reply named blobs that this tab does not have. */
  ask() {
    const { held, holding } = this;
    this.flight ??= Object.assign(
      { id: Math.random().toString(36).slice(2), set: { ...this.wishes }, ops: this.ops },
      { held, draft: holding === "slider" || holding === "training", rest: !holding },
    );
    // The time makes a resent request differ, or Streamlit would not pass it on.
    this.send({ ...this.flight, time: Date.now() });
    clearTimeout(this.#resend);
    this.#resend = setTimeout(() => this.ask(), RESEND_MS);
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#resend);
    clearTimeout(this.#linger);
  }

  get #heldMoved() {
    const held = this.held ? [this.held.row, ...(this.held.point ?? [])] : null;
    return `${held}` !== `${this.served.held}`;
  }

  get #needed() {
    const drafting = this.holding === "slider" || this.holding === "training";
    return (
      this.ops.length > 0 ||
      (this.#heldMoved && !(this.held && this.served.notice)) ||
      this.#unconfirmed(QUIET[this.holding ?? ""] ?? []) ||
      ((this.served.draft || this.served.more) && !drafting) ||
      (this.#owesRest && !this.holding)
    );
  }

  /** @param {(string | null)[]} except */
  #unconfirmed(except) {
    return Object.entries(this.wishes).some(
      ([name, value]) => !except.includes(name) && value !== this.served.values[name],
    );
  }

  #pump() {
    if (!this.flight && this.#needed) this.ask();
    else if (!this.flight && !this.holding) this.wishes = {};
    this.changed();
  }
}
