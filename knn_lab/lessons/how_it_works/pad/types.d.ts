// What __init__.py sends to the pad. A picture is a hexadecimal digit per pixel, row by row.

interface StoredDigit {
  picture: string;
  label: number;
  /** The visitor drew it. */
  own: boolean;
  distance: string;
  /** The ink that only the drawing has, and that only this digit has. */
  extra: string;
  missing: string;
}

interface PadReading {
  prediction: number;
  votes: string;
  picture: string;
  neighbors: StoredDigit[];
}

interface PadData {
  ack: string;
  refusal: string;
  present: boolean;
  ink: string;
  reading: PadReading | null;
  heading: string;
  /** What the visitor said that this drawing is. */
  label: number | null;
  learned: string;
  corrections: number;
  examples: [name: string, ink: string][];
  hard: string;
  credit: string;
  colors: [string, string];
  sizes: { pad: number; ink: number; side: number; fullInk: number; k: number };
}

interface PadRequest {
  correction?: [label: number, ink: string];
  forget?: boolean;
  rest?: boolean;
}

interface PadComponent {
  data: PadData;
  parentElement: ShadowRoot;
  setStateValue(name: string, value: unknown): void;
}
