// Loaded before the page's own scripts, to watch its websocket and its frames.

const probe = { sent: [], bytes: 0, delay: 0 };
globalThis.probe = probe;

globalThis.WebSocket = class extends WebSocket {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => (probe.bytes += data.byteLength ?? 0));
  }

  send(message) {
    probe.sent.push(performance.now());
    if (probe.delay) setTimeout(() => super.send(message), probe.delay);
    else super.send(message);
  }
};

/** Resolves just after the next frame has been drawn. */
const painted = () =>
  new Promise((resolve) =>
    requestAnimationFrame(() => scheduler.postTask(resolve, { priority: "user-blocking" })),
  );

probe.board = () =>
  document
    .querySelector("[data-testid=stBidiComponentIsolated]")
    ?.shadowRoot?.querySelector(".board");

/** Whether Streamlit has finished, and all that it sent is on the screen. */
probe.drawn = () =>
  document.querySelector(".stApp")?.dataset.testScriptState === "notRunning" &&
  !!document.querySelector(".stMainBlockContainer .stElementContainer") &&
  !document.querySelector("[data-testid=stSkeleton]") &&
  (!document.querySelector(".board-placeholder, [class*=st-key-board-]") ||
    probe.board()?.ariaBusy === "false") &&
  [...document.querySelectorAll(".stPlotlyChart")].every((chart) => chart.querySelector("svg"));

/** The time of the frame from which `done` holds, with no message for `quiet` ms afterwards. */
probe.until = async (done, quiet = 0) => {
  const giveUp = performance.now() + 60_000;
  let [since, bytes] = [0, probe.bytes];
  for (;;) {
    await painted();
    const now = performance.now();
    if (!done()) since = 0;
    else if (!since || bytes !== probe.bytes) since = now;
    bytes = probe.bytes;
    if (since && now - since >= quiet) return since;
    if (now > giveUp) throw new Error(`This never came true: ${done}`);
  }
};

/** Time the next key press or click. Its first message counts as the start, if that is asked for. */
probe.arm = (done, fromMessage, quiet) => {
  Object.assign(probe, { sent: [], bytes: 0 });
  probe.result = new Promise((resolve) => {
    const armed = new AbortController();
    const start = ({ timeStamp }) => {
      armed.abort();
      const since = () => (fromMessage ? probe.sent[0] : timeStamp);
      resolve(probe.until(done, quiet).then((end) => end - since()));
    };
    for (const type of ["keydown", "pointerup"]) {
      addEventListener(type, start, { capture: true, signal: armed.signal });
    }
  });
};

/** Count frames and messages until `probe.rates()`. */
probe.watch = () => {
  const start = performance.now();
  let frames = 0;
  const tick = () => {
    frames++;
    next = requestAnimationFrame(tick);
  };
  let next = requestAnimationFrame(tick);
  probe.sent = [];
  probe.rates = () => {
    cancelAnimationFrame(next);
    const seconds = (performance.now() - start) / 1000;
    return { frames: frames / seconds, sent: probe.sent.length };
  };
};
