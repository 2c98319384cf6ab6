// The start of a visit: put the style in place, and hand the server what only the browser knows.

/** @param {{data: {style: string}, setTriggerValue(name: string, value: unknown): void}} component */
export default function ({ data, setTriggerValue }) {
  document.getElementById("knn-style")?.remove();
  const style = document.createElement("style");
  document.body.append(Object.assign(style, { id: "knn-style", textContent: data.style }));
  // Streamlit's files are relative to the first address, so that is always just under the root.
  const first = performance.getEntriesByType("navigation")[0]?.name ?? "";
  const folder = new URL(".", first.startsWith("http") ? first : location.href).href;
  // Community Cloud frames the app at /~/+/ under its public address.
  setTriggerValue("hello", { root: folder.replace(/(\/~\/\+)?\/$/, ""), record: knnRecord.read() });
}
