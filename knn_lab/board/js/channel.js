// The conversation with Python: at most one request in flight, and the latest wish wins.

const RESEND_MS = 2500;
const LINGER_MS = 220;
/** Settings whose answers have been sent ahead, or that change no answer. */
const LOOKED_UP = ["x", "y", "k", "regions", "axes"];
/** After a click or a key outside the board, Streamlit may be busy with another page. */
const CALM_MS = 1000;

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
  #askedAt = 0;
  #usedAt = -CALM_MS;
  #polls = 0;
  #poll = 0;
  #closing = new AbortController();
  #resend = 0;
  #linger = 0;
  #pause = 0;

  /** @param {Served} served @param {(request: object) => void} send @param {() => void} changed */
  constructor(served, send, changed) {
    this.served = served;
    this.send = send;
    this.changed = changed;
    const used = (/** @type {Event} */ event) => {
      const inside = event
        .composedPath()
        .some((node) => /** @type {Element} */ (node).matches?.(".board"));
      if (!inside) this.#usedAt = performance.now();
    };
    const options = { capture: true, signal: this.#closing.signal };
    for (const type of ["click", "keydown", "popstate"]) addEventListener(type, used, options);
  }

  /** @param {string} name */
  value(name) {
    return this.wishes[name] ?? this.served.values[name];
  }

  /** Whether what was served answers some other setting or other points. */
  get stale() {
    const harmless = [...LOOKED_UP, this.served.pick];
    return this.ops.length > 0 || this.#heldMoved || this.#changes(harmless).length > 0;
  }

  /** The stop that Weighting or Metric has moved to, if every panel has its answers. @returns {Stop | null} */
  get stopAhead() {
    const changed = this.#changes(["x", "y", "regions", this.served.pick]);
    const [setting] = changed;
    if (changed.length !== 1 || setting === "k" || this.ops.length || this.#heldMoved) return null;
    const stops = this.served.sliders.find((slider) => slider.setting === setting)?.stops ?? [];
    const index = stops.indexOf(this.wishes[setting]);
    return index >= 0 && this.#sentAhead(setting) ? { setting, index } : null;
  }

  /** For how many milliseconds a request has gone unanswered. */
  get waited() {
    return this.flight ? performance.now() - this.#askedAt : 0;
  }

  get closed() {
    return this.#closing.signal.aborted;
  }

  /** After an undo or a reset, row numbers are unknown until Python has answered. */
  get rowsKnown() {
    return !this.ops.some(({ op }) => op === "undo" || op === "reset");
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
      this.#polls = 0;
      clearTimeout(this.#resend);
    }
    this.#pump();
    this.#pollLater();
  }

  /** Ask now, or again: a reply named blobs that this tab does not have. */
  ask() {
    const { held, holding } = this;
    clearTimeout(this.#pause);
    this.#pause = 0;
    if (!this.flight) this.#askedAt = performance.now();
    this.flight ??= Object.assign(
      { id: Math.random().toString(36).slice(2), set: { ...this.wishes }, ops: this.ops },
      { held, draft: this.#drafting, rest: !holding },
    );
    // The time makes a resent request differ, or Streamlit would not pass it on.
    this.send({ ...this.flight, time: Date.now() });
    clearTimeout(this.#resend);
    this.#resend = setTimeout(() => this.ask(), RESEND_MS);
  }

  close() {
    this.#closing.abort();
    clearTimeout(this.#poll);
    clearTimeout(this.#resend);
    clearTimeout(this.#linger);
    clearTimeout(this.#pause);
  }

  get #heldMoved() {
    const held = this.held ? [this.held.row, ...(this.held.point ?? [])] : null;
    return `${held}` !== `${this.served.held}`;
  }

  /** A key is mostly pressed once, so a draft would only put off the whole answer. */
  get #drafting() {
    return ![null, "point", "keys"].includes(this.holding);
  }

  /** The settings that need not be asked about while the hand is where it is. */
  get #quiet() {
    if (!this.holding || this.holding === "training") return [];
    if (this.holding === "point") return ["x", "y"];
    if (this.holding === "k") return this.#sentAhead("k") ? ["k"] : [];
    const stop = this.stopAhead;
    const needsPython = this.served.addons.some(({ followsRules }) => followsRules);
    return stop && !needsPython ? [stop.setting] : [];
  }

  get #needed() {
    return (
      this.ops.length > 0 ||
      (this.#heldMoved && !(this.held && this.served.notice)) ||
      this.#changes(this.#quiet).length > 0 ||
      (this.served.draft && !this.#drafting) ||
      (this.#owesRest && !this.holding)
    );
  }

  /** @param {string} setting */
  #sentAhead(setting) {
    const { panels } = this.served;
    return panels.every(({ ahead }) => (ahead ? setting in ahead : setting === "k"));
  }

  /** The settings that Python has yet to confirm. @param {(string | null)[]} except */
  #changes(except) {
    return Object.keys(this.wishes).filter(
      (name) => !except.includes(name) && this.wishes[name] !== this.served.values[name],
    );
  }

  /** Fetch what Python is still computing. A poll repeats the last id, so it changes nothing. */
  #pollLater() {
    clearTimeout(this.#poll);
    if (!this.served.more || this.closed) return;
    const poll = () => {
      const running = document.querySelector(".stApp[data-test-script-state=running]");
      if (running || performance.now() - this.#usedAt < CALM_MS) return this.#pollLater();
      if (this.flight) return;
      this.#polls++;
      this.send({ id: this.served.ack, time: Date.now() });
      this.#pollLater(); // Streamlit does not pass on a reply that is the same as the last
    };
    this.#poll = setTimeout(poll, Math.min(this.served.more * 1.2 ** this.#polls, 10_000));
  }

  /** A server that is behind wants a pause before each draft. Letting go never waits. */
  #askInTurn() {
    if (!this.#drafting || !this.served.pause) return this.ask();
    this.#pause ||= setTimeout(() => {
      this.#pause = 0;
      if (!this.flight && this.#needed) this.ask();
    }, this.served.pause);
  }

  #pump() {
    if (!this.flight && this.#needed) this.#askInTurn();
    else if (!this.flight && !this.holding) this.wishes = {};
    this.changed();
  }
}
