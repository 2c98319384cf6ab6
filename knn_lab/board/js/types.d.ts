// What Python sends (reply.py, answers.py), and what the modules pass to each other.

declare var knnLab: Tab;

interface Tab {
  /** Each is inflated when it is first called for. */
  blobs: Map<string, () => Promise<any>>;
  scripts: Record<string, Promise<any>>;
  replies: number;
}

interface Component {
  data: Uint8Array;
  parentElement: ShadowRoot;
  setStateValue(name: string, value: unknown): void;
}

interface Code {
  sources: Record<string, string>;
  load(path: string): any;
}

type Pair = [number, number];
type Tool = "move" | "add" | "relabel" | "delete";
/** What the hand is on, if anything. */
type Holding = "point" | "k" | "keys" | "slider" | "training" | null;

interface ClassStyle {
  name: string;
  color: string;
  shape: string;
}

interface Mark {
  path: (Pair | null)[];
  text: string;
  color: string;
  width: number;
  dashed: boolean;
}

interface Grid {
  xs: number[];
  ys: number[];
}

interface PointSet {
  X: ArrayLike<number>;
  y: ArrayLike<number>;
  names: string[];
}

interface Regions extends Grid {
  verdicts: Uint8Array;
  votes?: Uint16Array;
}

interface Field extends Regions {
  votes: Uint16Array;
  reach: Uint16Array;
  lines: Uint16Array;
  slots: number;
}

/** Regions for every stop of a slider, one after the other. */
interface Sweep extends Regions {
  stops: number;
}

/** A position on the slider for this setting. */
interface Stop {
  setting: string;
  index: number;
}

interface Spot {
  ks: number[];
  verdicts: Uint8Array;
  votes: Uint16Array;
  voters: Int32Array;
  rows: Uint16Array;
  lines: Uint16Array;
  distances: Float32Array;
  weights: Float32Array;
  first: Uint16Array;
  last: Uint16Array;
  notice: string;
}

interface Panel {
  title: string;
  axes: [string, string];
  units: Pair;
  k: number;
  classes: ClassStyle[];
  marks: Mark[];
  points: PointSet;
  rules?: { outline: Float32Array; notices: [string, string]; weighted: boolean };
  spot?: Spot;
  field?: Field;
  regions?: Regions;
  /** By setting, once it is ready. It is empty for a slider that does not change this panel. */
  ahead?: Record<string, { sweep?: Sweep; rules?: object; spots?: object }>;
}

interface Slider {
  setting: string;
  label: string;
  stops: string[];
  texts: string[];
}

/** A reply, with its blobs in place of their keys. */
interface Served {
  ack: string;
  draft: boolean;
  /** In how many milliseconds to ask for what is still being computed ahead, or 0. */
  more: number;
  /** How many milliseconds to let pass before each draft. */
  pause: number;
  held: number[] | null;
  notice: string;
  values: Record<string, string>;
  window: [number, number, number, number];
  grid: Grid;
  sliders: Slider[];
  handle: "free" | "x" | "fixed" | "none";
  showGrid: boolean;
  table: "closed" | "open" | "none";
  tools: Tool[];
  pick: string | null;
  coordinates: boolean;
  typing: boolean;
  legend: boolean;
  signpost: string;
  maxHeight: number | null;
  answers: boolean;
  withheld: boolean;
  canReveal: boolean;
  canUndo: boolean;
  canReset: boolean;
  canSave: boolean;
  /** The side holds more than a readout and sliders. */
  roomy: boolean;
  /** Rules that no control shows, in words. */
  stated: string[];
  statesK: boolean;
  present: boolean;
  panels: Panel[];
  addons: { module: string; data: any; lookup: any; followsRules: boolean }[];
}

/** An edit with no row adds its point; one with no point deletes its row. */
interface Op {
  op: "edit" | "type" | "paste" | "class" | "axis" | "undo" | "reset" | "reveal";
  row?: number;
  point?: [number, number, number];
  /** A typed row: x, y and the name of its class. */
  cells?: (number | string)[];
  /** Which class or axis is named. */
  index?: number;
  text?: string;
}

interface Answer {
  /** A position in `classes`, or -1 where the rule abstains. */
  winner: number;
  /** Per class: counts, or whole percents if the votes are weighted. */
  votes: number[];
  /** The voters, unless there are too many to draw lines to. Weights run from 0 to 1. */
  lines: { row: number; weight: number }[];
  /** The row of the k-th neighbor. */
  reach: number;
  notice: string;
  /** The full ranking and the number of voters: only for the resting test point. */
  exact?: { spot: Spot; voters: number };
}

interface PanelView {
  panel: Panel;
  points: PointSet;
  k: number;
  /** Null while the answer is on its way, or withheld. */
  answer: Answer | null;
  regions: Regions | null;
}

/** Everything that one frame shows. */
interface View {
  served: Served;
  x: number;
  y: number;
  k: number;
  /** The test point's position in the grid, or -1 if it is off the grid. */
  cell: number;
  /** The test point is where Python last saw it, so an addon's `data` describes it. */
  resting: boolean;
  /** A setting or a point has changed, and nothing that was served answers for it. */
  stale: boolean;
  panels: PanelView[];
}

interface AddonHost {
  /** Empty elements to fill: over the sliders, under them, and under the whole board. */
  above: HTMLElement;
  side: HTMLElement;
  below: HTMLElement;
  /** Likewise, one that stays with a panel, under its readout. */
  head(panel: number): HTMLElement;
  channel: import("./channel.js").Channel;
  redraw(): void;
}

/** Another window on the same data. A tick reads (value − origin) / unit. */
interface Lens {
  window: number[];
  axes?: [string, string];
  units?: Pair;
  origin?: Pair;
}

/** These are called on every frame in which something changed. */
interface Addon {
  /** Where to draw a test point that moves only in x. */
  handleY?(view: View, data: any, lookup: any): number | undefined;
  update?(view: View, data: any, lookup: any): void;
  lens?(plot: import("./plot.js").Plot, view: View, data: any): Lens | undefined;
  draw?(
    pen: CanvasRenderingContext2D,
    plot: import("./plot.js").Plot,
    view: View,
    data: any,
    lookup: any,
  ): void;
}
