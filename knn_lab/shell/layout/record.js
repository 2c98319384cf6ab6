// The browser's side of record.py. Where storage is blocked or full, work lasts for the visit.

const KEY = "knn-lab:record";
const HOSTED = "knn-lab:host"; // the live classes that this browser controls
const VERSION = 1;
const written = new Set();

function stored() {
  try {
    const record = JSON.parse(knnRecord.read() ?? "");
    if (record.version > VERSION || record.entries.constructor === Object) return record;
  } catch {
    // It is missing or damaged, so a new one takes its place.
  }
  return { version: VERSION, entries: {} };
}

globalThis.knnRecord = {
  read() {
    try {
      return localStorage.getItem(KEY);
    } catch {
      return null;
    }
  },

  write(changes) {
    const fresh = changes.filter(([id]) => !written.has(id));
    if (!fresh.length) return;
    const record = stored();
    if (record.version > VERSION) return; // a later release wrote it, and still needs it
    record.version = VERSION;
    for (const [id, key, value] of fresh) {
      written.add(id);
      if (key === null) record.entries = {};
      else if (value === null) delete record.entries[key];
      else record.entries[key] = value;
    }
    try {
      if (fresh.some(([, key]) => key === null)) localStorage.removeItem(HOSTED);
      localStorage.setItem(KEY, JSON.stringify(record));
    } catch {
      // The server still has its copy.
    }
  },
};
