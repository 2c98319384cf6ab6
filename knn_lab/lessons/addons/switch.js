// A row of choices for one setting. See knn_lab/lessons/comparing.py.

import { el } from "../../board/js/dom.js";

/** @param {AddonHost} host @returns {Addon} */
export default function ({ side, channel }) {
  /** @type {HTMLInputElement[]} */
  const inputs = [];
  return {
    /** @param {{setting: string, label: string, options: Record<string, string>, value: string}} data */
    update(_view, data) {
      const { setting, label, options, value } = data;
      if (!inputs.length) {
        const choices = Object.entries(options).map(([option, text]) => {
          const input = el("input", { type: "radio", name: setting, value: option });
          input.onchange = () => channel.wish({ [setting]: option });
          inputs.push(input);
          return el("label", {}, input, text);
        });
        const group = { class: "choices switch", role: "radiogroup", "aria-label": label };
        side.append(el("div", group, el("span", { "aria-hidden": "true" }, label), ...choices));
      }
      for (const input of inputs) input.checked = input.value === (channel.value(setting) ?? value);
    },
  };
}
