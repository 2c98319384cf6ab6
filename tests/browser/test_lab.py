import csv
import io
import json
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from datasets.builtin import REAL
from knn_core import Rules
from knn_lab.lab.compute import scoring
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.plan import Plan
from knn_lab.lab.compute.problem import pose
from knn_lab.lab.compute.study import run
from pages.lab import TABS
from tests.support.harness import ROOT, Server

LINK, IMAGE = "<a href='//x.test'>y</a>", "![x](http://x.test/y)"

# The app with a reader that waits to be let go, and at ?probe a count of the uploads in memory
# and of the files spooled to disk.
PROBED_APP = """
import tempfile, threading
import streamlit as st
from datasets.reading import read_file
from knn_lab.lab import uploads
from knn_lab.shell.menu import run

spooled = tempfile.__dict__.setdefault("spooled", [])
tempfile.SpooledTemporaryFile.rollover = lambda file: spooled.append(1)
go = uploads.__dict__.setdefault("go", threading.Event())
uploads.read_file = lambda *given: go.wait(120) and read_file(*given)
if "probe" in st.query_params:
    st.button("Again", on_click=go.set)
    st.text(f"{len(uploads._held)} held, {len(spooled)} spooled")
else:
    run()
"""


def trees(rows=60):
    rng, kind = np.random.default_rng(0), np.arange(rows) % 2
    return pd.DataFrame(
        {
            "id": np.arange(rows),
            "girth": rng.normal(kind, 0.7),
            "height": rng.normal(kind, 0.7),
            "kind": np.array(["ash", "oak"])[kind],
        }
    )


def upload(visitor, content, name="trees.csv"):
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False).encode()
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    visitor.page.locator("input[type=file]").set_input_files(file)


def box(visitor, label):
    return visitor.page.get_by_role("combobox", name=label, exact=True)


def choose(visitor, label, option):
    box(visitor, label).click()
    visitor.page.get_by_role("option", name=option, exact=True).click()
    visitor.settle()


def open_tab(visitor, name):
    visitor.page.get_by_role("tab", name=name).click()
    visitor.settle()


def result(visitor):
    return visitor.page.locator(".st-key-lab-result")


def expect_score(visitor, table, target, **choices):
    problem = pose(Dataset(table), target, regression=False)
    study = run(problem, Plan(**{"features": problem.features} | choices))
    expect(result(visitor)).to_contain_text(f"accuracy{scoring.class_scores(study).accuracy:.1%}")
    expect(result(visitor)).to_contain_text(f"k = {study.rules.k},")
    expect(result(visitor)).to_contain_text(f"of {len(study.truth):,} predictions")
    visitor.settle()


def download(visitor, label):
    with visitor.page.expect_download() as arriving:
        visitor.press(label)
    return Path(arriving.value.path()).read_text("utf-8-sig")


def test_a_result_is_there_at_once_and_follows_each_choice(visit):
    lab, penguins = visit("/lab"), REAL["penguins"].table
    expect_score(lab, penguins, "species")
    open_tab(lab, "Scale and split")
    lab.page.get_by_text("None", exact=True).click()
    expect_score(lab, penguins, "species", scaler="none")
    open_tab(lab, "Search")
    lab.page.get_by_role("spinbutton", name="k").fill("30")
    lab.page.keyboard.press("Enter")
    expect(result(lab)).to_contain_text("set by you")
    lab.press("Uniform")
    lab.press("Euclidean")
    expect_score(lab, penguins, "species", scaler="none", rules=Rules(k=30))

    choose(lab, "Data", "Diabetes")
    expect(result(lab)).to_contain_text("Held-out RMSE")
    assert lab.params == {"data": "diabetes"}
    choose(lab, "Data", "Penguins")
    expect(result(lab)).to_contain_text("k = 30,")
    lab.press("Reset my choices")
    expect_score(lab, penguins, "species")


@pytest.mark.parametrize("data", ["digits", "diabetes"])
def test_every_tab_fits_a_phone(visit, data):
    lab = visit(f"/lab?data={data}", phone=True)
    for name in TABS:
        open_tab(lab, name)
        assert lab.page.locator(".stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    expect(lab.page.get_by_text("This is a two-feature model")).to_be_visible()
    expect(lab.status).to_contain_text("Predicted")


def test_an_upload_is_private_and_survives_a_bad_file(visit):
    lab = visit("/lab")
    upload(lab, trees())
    expect_score(lab, trees(), "kind")
    open_tab(lab, "Features")
    expect(lab.page.get_by_text("id only numbers the rows")).to_be_visible()
    lab.press("Put back")
    everything = {"features": ("id", "girth", "height")}
    expect_score(lab, trees(), "kind", **everything)

    upload(lab, b"a,b\n1,2,3\n4,5,6\n", "broken.csv")
    expect(lab.page.get_by_role("alert")).to_contain_text("2 names, but line 2 has 3 fields")
    expect_score(lab, trees(), "kind", **everything)
    assert lab.params == {}
    expect(result(visit("/lab"))).to_contain_text("Adelie")


def test_a_new_case_is_predicted_as_it_is_typed(visit):
    lab = visit("/lab")
    upload(lab, trees())
    expect_score(lab, trees(), "kind")
    open_tab(lab, "Neighbors")
    lab.press("A new case")
    for value, kind in (("-1", "ash"), ("2", "oak")):
        for name in ("girth", "height"):
            lab.page.get_by_role("spinbutton", name=name).fill(value)
            lab.page.keyboard.press("Enter")
            lab.settle()
        expect(lab.page.get_by_text(f"Predicted {kind}.")).to_be_visible()


def test_a_workbooks_sheet_can_be_chosen(visit):
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        trees().to_excel(book, sheet_name="spring", index=False)
        trees(100).assign(kind="oak").to_excel(book, sheet_name="fall", index=False)
    lab = visit("/lab")
    upload(lab, file.getvalue(), "trees.xlsx")
    expect_score(lab, trees(), "kind")
    choose(lab, "Sheet", "fall")
    choose(lab, "Target", "kind")
    expect(lab.page.get_by_text("nothing to predict")).to_be_visible()


def test_names_and_labels_stay_text_everywhere(visit):
    table = trees().replace({"ash": IMAGE, "oak": "=1+1"})
    table = table.assign(note="<b>").set_axis(
        ["[id](//x.test)", LINK, IMAGE, "=A1", '"<b>"'], axis=1
    )
    lab = visit("/lab")
    upload(lab, table, "![x](y).csv")
    expect_score(lab, table, "=A1")
    for name in TABS:
        open_tab(lab, name)
        if name == "Neighbors":
            lab.press("A new case")
            expect(lab.page.get_by_text(IMAGE, exact=True).first).to_be_visible()
        expect(lab.page.locator(".stMain").locator("a, img")).to_have_count(0)
    expect(lab.board).to_contain_text(IMAGE)

    cells = {cell for row in csv.reader(io.StringIO(download(lab, "Predictions"))) for cell in row}
    assert {"'=A1", "'=1+1", LINK} <= cells
    assert not any(cell.startswith("=") for cell in cells)
    assert json.loads(download(lab, "Notebook"))["nbformat"] == 4


def test_a_slow_upload_bears_a_click_stays_off_the_disk_and_is_freed(visit, tmp_path):
    (script := tmp_path / "probed.py").write_text(PROBED_APP)
    with Server(script, "--server.disconnectedSessionTTL=8", cwd=ROOT) as server:
        probe, lab = visit("/?probe=1", on=server, offline_ok=True), visit("/lab", on=server)
        upload(lab, trees().assign(remark="x" * 30_000))
        expect(lab.page.get_by_text("Reading…")).to_be_visible()
        lab.page.get_by_role("tab", name="Board").click()
        probe.press("Again")
        expect(result(lab)).to_contain_text("of 12 predictions")
        lab.settle()
        expect(lab.status).to_contain_text("Predicted")
        probe.press("Again")
        expect(probe.page.get_by_text("1 held, 0 spooled")).to_be_visible()
        lab.page.close()
        deadline = time.monotonic() + 30
        while probe.page.get_by_text("1 held").count() and time.monotonic() < deadline:
            probe.press("Again")
        expect(probe.page.get_by_text("0 held")).to_be_visible()
        probe.page.close()
