"""The lab's speed and memory: `python -m benchmarks.lab`."""

import io
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Browser
from sklearn.datasets import make_classification
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline

from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.plan import MAX_K, POWERS, WEIGHT_POWERS, Plan
from knn_lab.lab.compute.preparation import recipe_for
from knn_lab.lab.compute.problem import problem_for
from knn_lab.lab.compute.search import search
from knn_lab.lab.compute.splitting import split
from tests.support.driver import Visitor
from tests.support.harness import Server, chromium

SIZES = (500, 5_000, 50_000)
FEATURES = 20
# The part of the grid on which GridSearchCV is timed: (values of k, weightings).
TIMED = {
    500: (list(range(1, MAX_K + 1)), ["uniform", "distance"]),
    5_000: ([5, 15, 25, 35, 45], ["uniform", "distance"]),
    50_000: ([25], ["uniform"]),
}

# Records when a progress bar first appears, and when the result for a new file does.
_WATCH = """(rows) => {
  const marks = (window.marks = {});
  document.addEventListener("change", () => (marks.start ??= performance.now()), true);
  new MutationObserver(() => {
    const now = performance.now();
    if (document.querySelector("[data-testid=stProgress]")) marks.progress ??= now;
    const result = document.querySelector(".stMainBlockContainer")?.textContent ?? "";
    if (result.includes(`read, ${rows} used`)) marks.result ??= now;
  }).observe(document.body, { childList: true, subtree: true, characterData: true });
}"""


def table_of(rows: int) -> pd.DataFrame:
    X, y = make_classification(rows, FEATURES, n_informative=8, n_classes=3, random_state=0)
    return pd.DataFrame(X.round(5)).add_prefix("x").assign(label=np.array(["a", "b", "c"])[y])


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare_searches(rows: int) -> str:
    """Both score every row of the same folds, through the same preparation."""
    plan = Plan("label")
    problem = problem_for(Dataset(table_of(rows)), plan)
    recipe, parts = recipe_for(problem, plan), split(problem, plan, rows)
    ours = seconds(lambda: search(recipe, parts, scored_per_fold=None))

    ks, weights = TIMED[rows]
    model = Pipeline([*recipe.pipeline().steps, ("knn", KNeighborsClassifier())])
    grid = {"knn__n_neighbors": ks, "knn__weights": weights, "knn__p": list(POWERS)}
    usual = GridSearchCV(model, grid, cv=parts.folds, refit=False)
    timed, whole = len(ks) * len(weights) * len(POWERS), MAX_K * len(WEIGHT_POWERS) * len(POWERS)
    theirs = seconds(lambda: usual.fit(recipe.rows(parts.train), problem.y[parts.train]))
    theirs *= whole / timed
    return (
        f"| {rows:,} | {ours:.2f} s | {theirs:,.0f} s | {timed} of {whole} | {theirs / ours:.0f}× |"
    )


@contextmanager
def peak_growth(process: psutil.Process) -> Iterator[list[float]]:
    """Yields a list that ends up holding the most megabytes added during the block."""
    before, peak, finished = process.memory_info().rss, [0.0], threading.Event()

    def sample() -> None:
        while not finished.wait(0.01):
            peak[0] = max(peak[0], (process.memory_info().rss - before) / 2**20)

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield peak
    finally:
        finished.set()


def start_upload(lab: Visitor, rows: int) -> None:
    table_of(rows).to_csv(file := io.BytesIO(), index=False)
    lab.page.evaluate(_WATCH, f"{rows:,}")
    lab.page.locator("[class*=st-key-lab-file-data] input").set_input_files(
        {"name": "table.csv", "mimeType": "text/csv", "buffer": file.getvalue()}
    )


def time_upload(lab: Visitor, server: Server, rows: int) -> str:
    with peak_growth(psutil.Process(server.process.pid)) as peak:
        start_upload(lab, rows)
        lab.page.wait_for_function("window.marks.result", polling=100)
        lab.settle()
    marks = lab.page.evaluate("window.marks")
    after = {name: f"{(at - marks['start']) / 1000:.2f} s" for name, at in marks.items()}
    return f"| {rows:,} | {after['result']} | {after.get('progress', 'none')} | {peak[0]:.0f} MB |"


def time_playground(browser: Browser, server: Server, lab: Visitor) -> list[str]:
    """Steps of a slider to settings that are in no cache, first alone and then beside the lab."""
    board = Visitor(browser.new_page(), server.url)
    board.open("/")
    stops = cycle(_round_of_steps())

    def step(name: str, key: str) -> None:
        board.slider(name).press(key)
        board.frame.evaluate("() => new Promise(requestAnimationFrame)")
        board.board.and_(board.page.locator("[aria-busy=false]")).wait_for()

    alone = [seconds(partial(step, *next(stops))) for _ in range(20)]
    start_upload(lab, SIZES[-1])
    beside = []
    while not lab.page.evaluate("window.marks.result"):
        beside.append(seconds(partial(step, *next(stops))))
    return [
        f"| {name} | {len(times)} | {statistics.median(times):.2f} s | {max(times):.2f} s |"
        for name, times in (("Alone", alone), (f"During a {SIZES[-1]:,}-row upload", beside))
    ]


def _round_of_steps() -> list[tuple[str, str]]:
    """Up the weightings and down again, with a new k each way."""
    onward = ("k", "ArrowRight")
    return [*[("Weighting", "ArrowRight")] * 6, onward, *[("Weighting", "ArrowLeft")] * 6, onward]


def show(*header: str) -> None:
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)


def in_the_browser() -> None:
    with Server() as server, chromium() as browser:
        lab = Visitor(browser.new_page(), server.url)
        lab.page.set_default_timeout(180_000)
        lab.open("/lab")
        show("Rows", "Upload to first result", "Progress shown after", "Server's extra memory")
        for rows in SIZES:
            print(time_upload(lab, server, rows), flush=True)
        lab.open("/lab")
        show("Playground", "Changes", "Median wait", "Longest wait")
        print(*time_playground(browser, server, lab), sep="\n", flush=True)


def main() -> None:
    show("Rows", "The lab's search", "GridSearchCV", "Settings timed", "Ratio")
    for rows in SIZES:
        print(compare_searches(rows), flush=True)
    in_the_browser()


if __name__ == "__main__":
    main()
