// The host's side of the browser's storage: each class's secret, and where the class stands.

import { keep, recall } from "./shared.js";

const KEPT_CLASSES = 5;
const RECENT_MS = 12 * 3600 * 1000;

/** @param {LiveComponent<{ask?: string, code?: string, lecture?: string, ended?: boolean, latest: string}>} component */
export default function ({ data, setTriggerValue }) {
  /** @type {{code: string, lecture: string, ended: boolean, at: number}[]} */
  const classes = [recall("host").classes ?? []].flat();
  const { ask, code, lecture, ended } = data;
  if (code) {
    const others = classes.filter((each) => each.code !== code).slice(0, KEPT_CLASSES - 1);
    keep("host", { classes: [{ code, lecture, ended, at: Date.now() }, ...others] });
  } else if (ask) {
    const found = classes.find((each) => each.code === ask);
    setTriggerValue("found", { code: ask, lecture: found?.lecture });
  } else {
    const [last] = classes;
    const latest = last && !last.ended && Date.now() - last.at < RECENT_MS ? last.code : "";
    if (latest && latest !== data.latest) setTriggerValue("found", { latest });
  }
}
