// What Python sends to the live class's components (phone.py, projector.py).

interface LiveComponent<Data> {
  data: Data;
  parentElement: HTMLElement;
  setTriggerValue(name: string, value: unknown): void;
}

/** The text typed for a number, and otherwise the response itself. */
type Entry = string | number[];

/** What the room has counted for one phone. `response` is its key among a card's `mistakes`. */
interface Counted {
  entry: Entry;
  response: string;
}

interface Card {
  code: string;
  phase: "missing" | "open" | "closed" | "revealed" | "ended";
  kind: string;
  joined: boolean;
  /** The reply that follows the card holds the board's script. */
  warm: boolean;
  full?: string;
  counted?: Counted;
  refused?: { entry: Entry; why: string };
  ballot: string;
  place: string;
  intro: string;
  prompt: string;
  how: string;
  choices: [number, string][];
  picks: number;
  table: string[][];
  numbers?: [string, number][];
  /** Whether a board's reply follows the card. */
  board: boolean;
  /** Names the picture that the server draws under the card, if there is one. */
  picture: string;
  answer: string;
  takeaway: string;
  mistakes: Record<string, string>;
}

interface Hall {
  layout: "strip" | "column" | "full" | "lobby";
  code: string;
  address: string;
  qr: string;
  lost: boolean;
  answered: number;
  present: number;
  kind?: string;
  phase?: "open" | "closed" | "shown" | "revealed";
  round: number;
  place?: string;
  did?: string;
  table?: string[][];
  bars?: { label: string; counts: number[]; right?: boolean }[];
  answer?: string;
  takeaway?: string;
  right?: number;
  /** The commonest wrong answer: its response, its students, its words and its mistake. */
  wrong?: [number[], number, string, string] | null;
  arrivals?: number[][];
  scene?: string;
}

/** A survey's points so far, which the panel hands to the board. */
declare var knnArrivals: number[][] | undefined;
