// Look up what one frame shows. Nothing here measures, ranks or votes: see answers.py.

import { panelAt, regionsAt } from "./ahead.js";
import { DISTANCE_TIE, HEAVIEST, LINE_BITS, MAX_LINES, NO_LINE, NOBODY, VOTE_TIE } from "./wire.js";

/** @param {import("./channel.js").Channel} channel @returns {View} */
export function look(channel) {
  const { served, stopAhead } = channel;
  const stale = channel.stale && !stopAhead;
  const [x, y, k] = ["x", "y", "k"].map((name) => +channel.value(name));
  const resting = x === +served.values.x && y === +served.values.y;
  const [column, row] = [served.grid.xs.indexOf(x), served.grid.ys.indexOf(y)];
  const cell = column < 0 || row < 0 ? -1 : row * served.grid.xs.length + column;
  const scrubbed = k !== +served.values.k;
  const edits = [...channel.ops, ...(channel.held ? [channel.held] : [])];

  const panels = served.panels.map((sent) => {
    const panel = stopAhead ? panelAt(sent, stopAhead) : sent;
    const shownK = scrubbed ? k : panel.k;
    let answer = null;
    if (!stale && resting) answer = fromSpot(panel, shownK);
    else if (!stale && !scrubbed && cell >= 0) answer = fromField(panel, cell);
    const regions = (scrubbed ? fromSweep(served, panel, k) : panel.regions) ?? null;
    return { panel, k: shownK, answer, regions, points: edited(panel.points, edits) };
  });
  return { served, x, y, k, cell, resting, stale, panels };
}

/** @param {Panel} panel @param {number} k @returns {Answer | null} */
function fromSpot(panel, k) {
  const { spot, classes } = panel;
  const i = spot?.ks.indexOf(k) ?? -1;
  if (!spot || i < 0) return null;
  const voters = spot.voters[i];
  const votes = classes.map((_, c) => spot.votes[i * classes.length + c]);
  const lines = spot.lines.subarray(0, k > MAX_LINES ? 0 : voters);
  const found = answer(panel, spot.verdicts[i], votes, lines, spot.rows[k - 1]);
  return { ...found, notice: k === panel.k ? spot.notice : found.notice, exact: { spot, voters } };
}

/** @param {Panel} panel @param {number} cell @returns {Answer | null} */
function fromField(panel, cell) {
  const { field, classes } = panel;
  if (!field) return null;
  const votes = classes.map((_, c) => field.votes[c * field.verdicts.length + cell]);
  const lines = field.lines.subarray(cell * field.slots, (cell + 1) * field.slots);
  return answer(panel, field.verdicts[cell], votes, lines, field.reach[cell]);
}

/**
 * @param {Panel} panel @param {number} verdict @param {number[]} votes
 * @param {Uint16Array} lines @param {number} reach @returns {Answer}
 */
function answer(panel, verdict, votes, lines, reach) {
  const winner = verdict & NOBODY;
  const notices = panel.rules?.notices.filter((_, i) => verdict & [DISTANCE_TIE, VOTE_TIE][i]);
  return {
    winner: winner === NOBODY ? -1 : winner,
    votes,
    lines: [...lines]
      .filter((n) => n !== NO_LINE)
      .map((n) => ({ row: n >> LINE_BITS, weight: (n % 2 ** LINE_BITS) / HEAVIEST })),
    reach,
    notice: notices?.join(" ") ?? "",
  };
}

/** @param {Served} served @param {Panel} panel @param {number} k */
function fromSweep({ sliders }, { ahead }, k) {
  const stop = sliders.find(({ setting }) => setting === "k")?.stops.indexOf(`${k}`) ?? -1;
  return ahead?.k?.sweep && stop >= 0 ? regionsAt(ahead.k.sweep, stop) : null;
}

/** The points with the edits that are still on their way. @param {PointSet} points @param {Op[]} ops */
function edited(points, ops) {
  if (!ops.length) return points;
  const [X, y, names] = [Array.from(points.X), Array.from(points.y), [...points.names]];
  for (const { row = y.length, point } of ops.filter(({ op }) => op === "edit")) {
    X.splice(2 * row, 2, ...(point?.slice(0, 2) ?? []));
    y.splice(row, 1, ...(point?.slice(2) ?? []));
    if (!point) names.splice(row, 1);
  }
  return { X, y, names };
}
