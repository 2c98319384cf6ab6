// A history entry is a page or a step, never a setting.
//
// Streamlit adds an entry for every change of the address, and on a change of page it first puts
// the new page's settings on the old page's path. So each action of the visitor may add one entry,
// and the entry that it leaves is put back as it was.

const push = history.pushState.bind(history);
/** The address when the visitor last acted, until that action has added its entry. */
let leaving = "";

/** @param {string | URL} address */
function place(address) {
  const { pathname, searchParams } = new URL(address, location.href);
  return `${pathname} ${searchParams.get("step")}`;
}

for (const action of ["click", "keydown"]) {
  addEventListener(action, () => (leaving = location.href), true);
}
addEventListener("popstate", () => (leaving = ""), true);

history.pushState = (state, unused, address) => {
  if (!leaving || place(address ?? "") === place(leaving)) {
    history.replaceState(state, unused, address);
    return;
  }
  history.replaceState(state, unused, leaving);
  leaving = "";
  push(state, unused, address);
};
