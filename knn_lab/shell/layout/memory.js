// Keeps the links of pages that are out of view in this tab, and hands them to a server that has
// never seen them. See memory.py.

const KEY = "knn-lab:links";

/** @param {{data: Record<string, unknown>, setTriggerValue(name: string, value: unknown): void}} component */
export default function ({ data, setTriggerValue }) {
  try {
    const links = { ...JSON.parse(sessionStorage.getItem(KEY) ?? "{}"), ...data };
    sessionStorage.setItem(KEY, JSON.stringify(links));
    if (Object.keys(links).some((page) => !(page in data))) setTriggerValue("links", links);
  } catch {
    // A frame in a course page may be denied storage. Back still leads to every address.
  }
}
