/** See record.js. A change is its id, a key and a value; a null key erases everything. */
declare var knnRecord: {
  read(): string | null;
  write(changes: [string, string | null, unknown][]): void;
};
