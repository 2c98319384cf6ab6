// A slider that looks up what Python counted for each cutoff. See cutoff.py.

/**
 * @typedef {object} Data
 * @property {number} cutoff in percent, from 1
 * @property {string} matrix HTML that Python has escaped
 * @property {number[][]} counts for each cutoff, the matrix's four cells
 * @property {string[]} rules
 * @property {string[][]} figures for each cutoff: precision, recall and cost
 */

const SKELETON = `
  <p class="rule"></p>
  <input type="range" min="1" max="99" aria-label="Cutoff">
  <div class="lab-outcome">
    <div class="matrix"></div>
    <div class="lab-scores"><dl>
      <div><dt>Precision</dt><dd></dd></div>
      <div><dt>Recall</dt><dd></dd></div>
      <div><dt>Total cost</dt><dd></dd></div>
    </dl></div>
  </div>`;
const REST_MS = 400;

/** @param {{data: Data, parentElement: HTMLElement, setTriggerValue(name: string, value: number): void}} component */
export default function ({ data, parentElement, setTriggerValue }) {
  let root = parentElement.querySelector(".lab-cutoff");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "lab-cutoff";
    root.innerHTML = SKELETON;
  }
  const slider = /** @type {HTMLInputElement} */ (root.querySelector("input"));
  const [rule, matrix] = root.querySelectorAll(".rule, .matrix");
  matrix.innerHTML = data.matrix;
  const cells = matrix.querySelectorAll("tbody td");
  const figures = root.querySelectorAll("dd");

  function draw() {
    const at = slider.valueAsNumber - 1;
    const counts = data.counts[at];
    rule.textContent = data.rules[at];
    slider.setAttribute("aria-valuetext", `${slider.value}%`);
    cells.forEach((cell, i) => {
      const row = counts[i - (i % 2)] + counts[i - (i % 2) + 1];
      cell.textContent = counts[i].toLocaleString("en-US");
      cell.setAttribute("style", `--share:${counts[i] / (row || 1)}`);
    });
    for (const [i, figure] of figures.entries()) figure.textContent = data.figures[at][i];
  }

  // An answer to an earlier move must not pull the slider from under the hand.
  if (!slider.dataset.moving) slider.valueAsNumber = data.cutoff;
  slider.oninput = () => {
    clearTimeout(Number(slider.dataset.moving));
    slider.dataset.moving = "0";
    draw();
  };
  // Arrow keys fire `change` at every step, and each report may count as a look at the test set.
  slider.onchange = () => {
    const report = () => {
      delete slider.dataset.moving;
      setTriggerValue("cutoff", slider.valueAsNumber);
    };
    clearTimeout(Number(slider.dataset.moving));
    slider.dataset.moving = String(setTimeout(report, REST_MS));
  };
  slider.onpointerup = slider.onchange;
  draw();
}
