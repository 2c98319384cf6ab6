// For the phone and the projector alike.

const VERSION = 1;

/** What this browser keeps under a name. Blocked or damaged storage is empty. @param {string} name */
export function recall(name) {
  try {
    const kept = JSON.parse(localStorage.getItem(`knn-lab:${name}`) ?? "");
    return kept.version === VERSION ? kept : {};
  } catch {
    return {};
  }
}

/** @param {string} name @param {object} entries */
export function keep(name, entries) {
  try {
    localStorage.setItem(`knn-lab:${name}`, JSON.stringify({ ...entries, version: VERSION }));
  } catch {
    // The class then lasts for the visit.
  }
}

/** A question's table. Its first row heads the columns. @param {string[][]} rows */
export function table(rows) {
  const element = document.createElement("table");
  rows.forEach((cells, r) => {
    const row = element.insertRow();
    cells.forEach((text, c) => {
      const cell = row.appendChild(document.createElement((r && c) || !text ? "td" : "th"));
      cell.textContent = text;
    });
  });
  element.hidden = !rows.length;
  return element;
}
