// The numbers that Python writes and the browser reads. blobs/wire.py takes them from this file.

// A verdict is one byte: the winning class or NOBODY, plus a bit for each kind of tie.
export const NOBODY = 15;
export const VOTE_TIE = 16;
export const DISTANCE_TIE = 32;

// A line to a neighbor is its row, with the vote's weight, from 0 to HEAVIEST, in the last bits.
export const LINE_BITS = 3;
export const HEAVIEST = 6;
export const NO_LINE = 65535;
// Above this k, the outline stands in for the lines.
export const MAX_LINES = 30;

// How many blobs a tab keeps.
export const MAX_BLOBS = 96;
