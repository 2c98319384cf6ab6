// What Python sent ahead for the other stops of k, Weighting and Metric (see lookups.py).

/** One object per stop, so that its contours are traced once. @type {WeakMap<object, any[]>} */
const made = new WeakMap();

/** @template T @param {object} owner @param {number} stop @param {() => T} make @returns {T} */
function once(owner, stop, make) {
  const stops = made.get(owner) ?? [];
  made.set(owner, stops);
  return (stops[stop] ??= make());
}

/** @param {Sweep} sweep @param {number} stop @returns {Regions} */
export function regionsAt(sweep, stop) {
  return once(sweep, stop, () => {
    const { xs, ys, verdicts, votes, stops } = sweep;
    /** @type {<T extends Uint8Array | Uint16Array>(all: T) => T} */
    const part = (all) =>
      /** @type {any} */ (
        all.subarray((all.length / stops) * stop, (all.length / stops) * (stop + 1))
      );
    return { xs, ys, verdicts: part(verdicts), votes: votes && part(votes) };
  });
}

/** The entries "<stop>.<name>" of a blob that holds every stop. @param {object | undefined} blob @param {number} stop */
function entriesAt(blob, stop) {
  if (!blob) return undefined;
  return once(blob, stop, () => {
    const own = Object.entries(blob).filter(([name]) => name.startsWith(`${stop}.`));
    return /** @type {any} */ (
      Object.fromEntries(own.map(([name, value]) => [name.split(".")[1], value]))
    );
  });
}

/** The panel as Python would send it at another stop, but for dragging. @param {Panel} panel @param {Stop} stop @returns {Panel} */
export function panelAt(panel, { setting, index }) {
  const ahead = panel.ahead?.[setting];
  const sweep = ahead?.sweep;
  if (!sweep) return panel; // the slider does not change this panel
  return once(ahead, index, () => ({
    ...panel,
    regions: regionsAt(sweep, index),
    rules: entriesAt(ahead.rules, index),
    spot: entriesAt(ahead.spots, index),
    field: undefined,
  }));
}
