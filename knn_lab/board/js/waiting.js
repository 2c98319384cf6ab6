// Says why an answer is slow, once it is.

import { el, setText } from "./dom.js";

const PATIENCE_MS = 2000;
const LOOK_MS = 500;

/** A line that is empty unless the board has waited too long. @param {import("./channel.js").Channel} channel */
export function waitingNotice(channel) {
  const line = el("p", { class: "waiting", "aria-live": "polite" });
  const look = () => {
    if (channel.closed) return clearInterval(timer);
    const state = document.querySelector(".stApp")?.getAttribute("data-test-connection-state");
    const lost = !navigator.onLine || (state ?? "CONNECTED") !== "CONNECTED";
    const why = lost
      ? "The connection is lost. The board will catch up when it is back."
      : "The server is busy. The answer is on its way.";
    const missed = lost || line.closest("[aria-busy=true]"); // a looked-up answer needs no excuse
    setText(line, missed && channel.waited > PATIENCE_MS ? why : "");
  };
  const timer = setInterval(look, LOOK_MS);
  return line;
}
