// Smooth outlines around the cells of a lattice that share a label.
//
// Wherever two neighboring lattice points differ, the outline crosses the edge between them. Each
// crossing then slides along its own edge until the outline is taut. So no lattice point ever
// changes sides, and the staircase goes.

const OUTSIDE = 255;
const MARGIN = 0.04; // how near a crossing may come to a lattice point
const PASSES = 40;
const SPECK = 8; // an outline with this few crossings would shrink to nothing

/**
 * @param {(cell: number) => number} labelOf
 * @param {number} columns @param {number} rows
 * @returns {Map<number, Path2D>} per label, in lattice units
 */
export function contours(labelOf, columns, rows) {
  const width = columns + 2; // a rim of OUTSIDE closes every outline
  const labels = new Uint8Array(width * (rows + 2)).fill(OUTSIDE);
  for (let j = 0; j < rows; j++) {
    for (let i = 0; i < columns; i++) labels[(j + 1) * width + i + 1] = labelOf(j * columns + i);
  }
  const mesh = new Mesh(labels, width);
  const loops = mesh.loops();
  mesh.tighten();

  /** @type {Map<number, Path2D>} */
  const paths = new Map();
  for (const { label, nodes } of loops) {
    const path = paths.get(label) ?? new Path2D();
    paths.set(label, path);
    path.moveTo(nodes[0].x - 1, nodes[0].y - 1);
    for (const node of nodes) path.lineTo(node.x - 1, node.y - 1);
    path.closePath();
  }
  return paths;
}

/** A crossing, or a junction inside a cell where three or four outlines meet. */
class Knot {
  /** @type {Knot[]} */
  links = [];
  /** For the label on each side: the knots that follow. @type {(Knot[] | null)[]} */
  onward = [null, null];
  pinned = false;

  /** @param {number} x @param {number} y @param {number[]} sides the labels at its edge's ends */
  constructor(x, y, sides) {
    this.x = x;
    this.y = y;
    this.sides = sides;
    this.level = x % 1 !== 0; // whether its edge is horizontal
    this.start = Math.floor(this.level ? x : y);
  }
}

class Mesh {
  /** By edge: 2 × its first lattice point, plus 1 if it is vertical. @type {Map<number, Knot>} */
  crossings = new Map();
  /** @type {Knot[]} */
  junctions = [];

  /** @param {Uint8Array} labels @param {number} width */
  constructor(labels, width) {
    this.labels = labels;
    this.width = width;
    for (let at = 0; at < labels.length - width - 1; at++) {
      const [a, b, c, d] = [labels[at], labels[at + 1], labels[at + width + 1], labels[at + width]];
      if (a !== b || a !== c || a !== d) this.#join(at, [a, b, c, d, a]);
    }
  }

  /** Connect the crossings around one cell. @param {number} at @param {number[]} corners */
  #join(at, corners) {
    const edges = [2 * at, 2 * (at + 1) + 1, 2 * (at + this.width), 2 * at + 1];
    const sides = [0, 1, 2, 3].filter((side) => corners[side] !== corners[side + 1]);
    const knots = sides.map((side) => this.#crossing(edges[side]));
    const via = knots.length > 2 ? [new Knot(0, 0, [])] : [];
    for (const junction of via) {
      junction.links = knots.filter((knot) => !knot.pinned);
      this.junctions.push(junction);
    }
    knots.forEach((knot, i) => {
      const next = knots[(i + 1) % knots.length];
      knot.links.push(via[0] ?? next);
      next.onward[next.sides.indexOf(corners[sides[i] + 1])] = [...via, knot];
    });
  }

  /** @param {number} edge */
  #crossing(edge) {
    let knot = this.crossings.get(edge);
    if (!knot) {
      const [at, upright] = [edge >> 1, edge & 1];
      const sides = [this.labels[at], this.labels[at + (upright ? this.width : 1)]];
      const [x, y] = [at % this.width, Math.floor(at / this.width)];
      knot = new Knot(x + (upright ? 0 : 0.5), y + (upright ? 0.5 : 0), sides);
      knot.pinned = sides.includes(OUTSIDE);
      this.crossings.set(edge, knot);
    }
    return knot;
  }

  loops() {
    const loops = [];
    for (const start of this.crossings.values()) {
      for (const label of start.sides.filter((side) => side !== OUTSIDE)) {
        const nodes = [];
        for (let knot = start; ; knot = nodes[nodes.length - 1]) {
          const side = knot.sides.indexOf(label);
          const onward = knot.onward[side];
          if (!onward) break;
          knot.onward[side] = null;
          nodes.push(...onward);
        }
        if (nodes.length <= SPECK) for (const knot of nodes) knot.pinned = true;
        if (nodes.length) loops.push({ label, nodes });
      }
    }
    return loops;
  }

  tighten() {
    const free = [...this.crossings.values()].filter((knot) => !knot.pinned);
    for (let pass = 0; pass < PASSES; pass++) {
      for (const junction of this.junctions) {
        junction.x = junction.links.reduce((sum, knot) => sum + knot.x, 0) / junction.links.length;
        junction.y = junction.links.reduce((sum, knot) => sum + knot.y, 0) / junction.links.length;
      }
      const haste = pass < PASSES - 8 ? 1.7 : 1; // overshooting gets there sooner
      for (const knot of free) {
        const a = knot.links[0];
        const b = knot.links[1];
        if (knot.level)
          knot.x = slide(knot.x, knot.start, a.x, a.y - knot.y, b.x, b.y - knot.y, haste);
        else knot.y = slide(knot.y, knot.start, a.y, a.x - knot.x, b.y, b.x - knot.x, haste);
      }
    }
  }
}

/**
 * Toward where a taut thread from a to b meets the edge. Each end is (along the edge, off it).
 * @param {number} now @param {number} start @param {number} a @param {number} aOff
 * @param {number} b @param {number} bOff @param {number} haste
 */
function slide(now, start, a, aOff, b, bOff, haste) {
  const taut = a + ((b - a) * Math.abs(aOff)) / (Math.abs(aOff) + Math.abs(bOff) + 1e-9);
  return Math.min(start + 1 - MARGIN, Math.max(start + MARGIN, now + haste * (taut - now)));
}
