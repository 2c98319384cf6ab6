// A quiz picture: its description for screen readers and, for an answer given by hand, a button.
// That button is on the board so that it reaches Python after the last tap or key, never before.

import { button, el, setAttribute, setText } from "../../board/js/dom.js";

/** @param {AddonHost} host @returns {Addon} */
export default function ({ above, side, channel }) {
  const description = el("p", { class: "unseen" });
  const [how, entry] = [el("p", { class: "how" }), el("p", { class: "entry" })];
  const check = button("", () => {
    if (!channel.ops.some(({ op }) => op === "reveal")) channel.command({ op: "reveal" });
  });
  const complaint = el("p", { class: "notice", role: "alert" });
  const controls = el("div", { class: "controls" }, entry, complaint, check);
  check.className = "primary";
  above.append(how);
  side.append(description, controls);
  return {
    update(view, data) {
      setText(description, data.alt);
      setAttribute(description, "data-layout", data.layout);
      how.hidden = controls.hidden = !data.gesture;
      setText(how, data.how);
      setText(check, data.button ?? "");
      setText(entry, entered(view, data, channel));
      setText(complaint, data.complaint);
    },
  };
}

/**
 * What has been entered so far.
 * @param {View} view @param {any} data @param {import("../../board/js/channel.js").Channel} channel
 */
function entered({ served, x, y, panels: [{ panel, points }] }, { gesture, given }, channel) {
  if (gesture === "move") return `Test point: (${x}, ${y})`;
  const rows = served.pick ? channel.value(served.pick).split(".").filter(Boolean) : [];
  if (gesture === "shade") return `Squares shaded: ${rows.length}`;
  if (gesture === "pick") {
    return `Picked: ${rows.map((row) => points.names[+row]).join(", ") || "none"}`;
  }
  if (gesture !== "add") return "";
  const added = Array.from(points.y, (c, row) => {
    return `${panel.classes[c].name} at (${points.X[2 * row]}, ${points.X[2 * row + 1]})`;
  });
  return `Added: ${added.slice(given).join(", ") || "nothing"}`;
}
