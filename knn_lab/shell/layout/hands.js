// What hands do on every page: the clicker's keys, double clicks, and the menu on a phone.

/** @type {Record<string, string>} */
const CLICKER = { PageDown: "next", PageUp: "back" };
const PATIENCE_MS = 5000;
let presses = Promise.resolve();

/** Its class counts the presses that the server has carried out. See clicker.py. */
const clicker = () => document.querySelector("[class*=st-key-presses-]");
const count = () =>
  clicker()?.querySelector(".st-key-clicker-next button")
    ? clicker()?.className.match(/presses-\S+/)?.[0]
    : undefined;

/** Streamlit would merge quick presses into one, so each waits for the last. @param {string} way */
async function press(way) {
  const [before, until] = [count(), performance.now() + PATIENCE_MS];
  const button = clicker()?.querySelector(`.st-key-clicker-${way} button:enabled`);
  if (!(button instanceof HTMLElement)) return;
  button.click();
  while ([before, undefined].includes(count()) && performance.now() < until) {
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
}

// Before any slider, option or text box can take the key for itself.
addEventListener(
  "keydown",
  (event) => {
    if (!(event.key in CLICKER && clicker())) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat) presses = presses.then(() => press(CLICKER[event.key]));
  },
  true,
);

// The second half of a double click must not land on a button that has just appeared there.
let clicked = "";
addEventListener(
  "click",
  (event) => {
    const path = event.composedPath().filter((node) => node instanceof Element);
    const words = path.find((node) => node.matches("button, a"))?.textContent ?? "";
    const once = path.some((node) => node.matches("[class*=st-key-once-]"));
    if (event.detail < 2) clicked = words;
    else if (words && (once || words !== clicked)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  true,
);

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-testid=stSidebarNavLink]"))) return;
  // Streamlit closes it on some taps, so look again once it has had its turn.
  setTimeout(() => {
    const close = document.querySelector("[data-testid=stSidebarCollapseButton] button");
    if (close instanceof HTMLElement) close.click();
  }, 50);
});

// Under a finger the track of Streamlit's slider lets a scroll through (see layout.css), so a tap
// on it is passed on here.
addEventListener("click", ({ target, clientX, clientY }) => {
  if (!(target instanceof Element && target.matches(".stSlider [role=group]"))) return;
  const tap = { bubbles: true, clientX, clientY, pointerType: "touch" };
  for (const type of ["pointerdown", "pointerup"]) {
    target.firstElementChild?.dispatchEvent(new PointerEvent(type, tap));
  }
});

addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest(".st-key-print button")) print();
});
