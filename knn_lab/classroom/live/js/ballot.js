// One phone's votes, kept in the browser so that they outlive a reload and the server.

/** @param {unknown} a @param {unknown} b */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @typedef {{entry?: Entry, counted?: Counted, pending?: boolean}} Vote */

export class Votes {
  /** @param {() => any} recall @param {(entries: object) => void} keep */
  constructor(recall, keep) {
    this.recall = recall;
    this.keep = keep;
    const bytes = [...crypto.getRandomValues(new Uint8Array(12))];
    const who = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    /** @type {{who: string, code: string, votes: Record<string, Vote>}} */
    this.kept = { who, code: "", votes: {}, ...recall() };
    keep(this.kept);
  }

  /** @param {Card} card @returns {Vote} */
  of({ code, ballot }) {
    return (this.kept.code === code && this.kept.votes[ballot]) || {};
  }

  /** The student has answered, or changed the answer. @param {Card} card @param {Entry} entry */
  choose(card, entry) {
    this.#write(card, { ...this.of(card), entry, pending: true });
  }

  /** Take note of what the room has counted. @param {Card} card */
  hear(card) {
    if (!card.joined || card.phase === "missing") return;
    this.kept = { ...this.kept, ...this.recall() }; // another tab may have voted
    const vote = this.of(card);
    const counted = card.counted ?? vote.counted;
    if (card.phase !== "open") this.#write(card, { counted, entry: counted?.entry ?? vote.entry });
    else if (!card.counted || (vote.pending && !same(vote.entry, card.counted.entry))) {
      this.#write(card, { ...vote, counted });
    } else this.#write(card, { counted, entry: card.counted.entry });
  }

  /** The answer that the room has yet to count, if there is one. @param {Card} card */
  owed(card) {
    const { entry } = this.of(card);
    const settled = [card.counted, card.refused].some((each) => same(each?.entry, entry));
    return card.phase === "open" && !settled ? entry : undefined;
  }

  /** @param {Card} card @param {Vote} vote */
  #write({ code, ballot }, vote) {
    const votes = this.kept.code === code ? this.kept.votes : {};
    this.kept = { ...this.kept, code, votes: ballot ? { ...votes, [ballot]: vote } : votes };
    this.keep(this.kept);
  }
}
