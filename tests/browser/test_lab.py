import csv
import io
import json
import time
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from datasets.builtin import REAL
from knn_core import Rules
from knn_lab.lab.compute import summary
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.plan import Plan, Role
from knn_lab.lab.compute.study import run
from knn_lab.lab.settings import STEPS
from tests.support.harness import ROOT, Server

LINK, IMAGE = "<a href='//x.test'>y</a>", "![x](http://x.test/y)"

# The app with a reader that waits to be let go, and at ?probe a count of the uploads in memory
# and of the files spooled to disk.
PROBED_APP = """
import tempfile, threading
import streamlit as st
from datasets.reading import read_file
from knn_lab.lab import allowance, uploads
from knn_lab.shell.menu import run

spooled = tempfile.__dict__.setdefault("spooled", [])
tempfile.SpooledTemporaryFile.rollover = lambda file: spooled.append(1)
go = uploads.__dict__.setdefault("go", threading.Event())
uploads.read_file = lambda *given, **more: go.wait(120) and read_file(*given, **more)
if "probe" in st.query_params:
    st.button("Again", on_click=go.set)
    st.text(f"{len(allowance._held)} held, {len(spooled)} spooled")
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


def upload(visitor, content, name="trees.csv", to="data"):
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False).encode()
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    visitor.page.locator(f"[class*=st-key-lab-file-{to}] input").set_input_files(file)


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


def text(visitor):
    return visitor.page.locator(".stMainBlockContainer")


def open_section(visitor, title):
    visitor.page.get_by_text(title, exact=True).click()
    visitor.settle()


def give_role(visitor, column, role):
    visitor.page.get_by_label(f"Role of {column}", exact=True).get_by_text(role).click()


def expect_scores(visitor, table, tested=False, test_file=None, **choices):
    study = run(Dataset(table), Plan(**choices), test_file)
    validated = summary.spelled(study, study.validated_score)
    test = summary.score_on_test(study) if tested else "Sealed"
    scores = visitor.page.locator(".st-key-lab-result dd")
    expect(scores).to_have_text([summary.spelled(study, study.training_score), validated, test])
    expect(result(visitor)).to_contain_text(summary.settings(study))
    visitor.settle()
    return study


def download(visitor, label):
    with visitor.page.expect_download() as arriving:
        visitor.press(label)
    return Path(arriving.value.path()).read_text("utf-8-sig")


def test_the_test_set_stays_sealed_until_opened_and_then_counts_every_look(visit):
    lab, penguins = visit("/lab"), REAL["penguins"].table
    expect_scores(lab, penguins)
    give_role(lab, "island", "Left out")
    choices = {"roles": (("island", Role.OUT),)}
    expect_scores(lab, penguins, **choices)
    open_tab(lab, "Settings")
    choose(lab, "Scaler", "None")
    expect_scores(lab, penguins, **choices, scaler="none")
    open_tab(lab, "Test")
    expect(text(lab)).to_contain_text("The test set is sealed")
    expect(lab.page.get_by_role("button", name="Predictions")).to_have_count(0)

    lab.press("Open the test set")
    first = expect_scores(lab, penguins, True, **choices, scaler="none")
    expect(text(lab)).to_contain_text(summary.verdict(first))
    lab.page.go_back()
    choose(lab, "Scaler", "Min-max")
    expect_scores(lab, penguins, True, **choices, scaler="minmax")
    expect(result(lab)).to_contain_text("second look 1")
    assert lab.params == {"step": "settings", "roles": "2x", "scale": "minmax"}

    lab.page.reload()
    expect(result(lab)).to_contain_text("second look 1")
    lab.settle()
    lab.press("See the test result")
    expect(text(lab)).to_contain_text(f"which scored {summary.score_on_test(first)}")
    assert "Second look 1" in download(lab, "Report")
    friend = visit("/lab?" + lab.page.url.partition("?")[2])
    expect_scores(friend, penguins, **choices, scaler="minmax")

    choose(lab, "Data", "Diabetes")
    expect_scores(lab, REAL["diabetes"].table, target="progression")
    assert lab.params == {"data": "diabetes"}
    choose(lab, "Data", "Penguins")
    expect_scores(lab, penguins, True, **choices, scaler="minmax")
    lab.press("Reset my choices")
    expect_scores(lab, penguins, True)
    expect(result(lab)).to_contain_text("second look 2")


def test_every_step_fits_a_phone_with_the_scores_in_view(visit):
    lab = visit("/lab?data=digits", phone=True)
    lab.press("Open the test set")
    open_section(lab, "Explain a prediction")
    expect(lab.page.locator(".lab-pictures img").first).to_be_visible()
    for name in [*STEPS.values()][2::-1]:
        assert lab.page.locator(".stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
        open_tab(lab, name)
        expect(result(lab)).to_be_in_viewport(ratio=1)
    assert lab.page.locator(".stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_an_upload_is_private_survives_bad_files_and_is_asked_for_again(visit, tmp_path):
    lab = visit("/lab")
    upload(lab, trees())
    expect_scores(lab, trees())
    expect(text(lab)).to_contain_text("id only numbers the rows")
    give_role(lab, "id", "Number")
    choices = {"roles": (("id", Role.NUMBER),)}
    expect_scores(lab, trees(), **choices)

    upload(lab, b"a,b\n1,2,3\n4,5,6\n", "broken.csv")
    expect(text(lab)).to_contain_text("2 names, but line 2 has 3 fields")
    lab.settle()
    lab.press("Dismiss")
    expect(text(lab)).not_to_contain_text("broken.csv")
    upload(lab, trees().head(4), "tiny.csv")
    expect(text(lab)).to_contain_text("only 4 different rows")
    expect_scores(lab, trees(), **choices)
    lab.go_to("Playground")
    lab.page.go_back()
    expect_scores(lab, trees(), **choices)
    expect(text(lab)).not_to_contain_text("tiny.csv")
    (huge := tmp_path / "huge.csv").write_bytes(bytes(28 * 2**20))
    lab.page.locator("[class*=st-key-lab-file-data] input").set_input_files(huge)
    reason = lab.page.get_by_text("or smaller").first
    expect(reason).to_be_visible()
    assert reason.bounding_box()["width"] > 100

    lab.press("Open the test set")
    expect_scores(lab, trees(), True, **choices)
    stored = lab.page.evaluate("JSON.stringify(localStorage)")
    assert "lab-looks" in stored
    assert not any(word in stored + lab.page.url for word in ("girth", "oak", "trees"))
    lab.page.reload()
    expect(text(lab)).to_contain_text("Send the file again")
    expect(result(lab)).to_have_count(0)
    upload(lab, trees(), "renamed.csv")
    expect_scores(lab, trees(), True, **choices)


def test_a_test_file_new_cases_and_a_typed_case(visit):
    train, test = trees(90)[:60], trees(90)[60:].reset_index(drop=True)
    lab = visit("/lab")
    upload(lab, train)
    expect_scores(lab, train)
    open_tab(lab, "Split")
    upload(lab, test, "later.csv", to="test")
    expect(text(lab)).to_contain_text("The test set has 30 rows")
    lab.settle()
    lab.press("Open the test set")
    study = expect_scores(lab, train, True, test)

    open_section(lab, "Predict a file of new cases")
    upload(lab, test[["height", "girth"]], "unknown.csv", to="new")
    expect(text(lab)).to_contain_text("Predicted 30 rows")
    lab.settle()
    predicted = pd.read_csv(io.StringIO(download(lab, "Download the predictions")))["predicted"]
    assert predicted.tolist() == study.problem.as_target(study.predicted).tolist()

    open_section(lab, "Explain a prediction")
    lab.press("A new case")
    lab.page.get_by_role("textbox", name="height").fill("")
    expect(text(lab)).to_contain_text("filled with the training median: “height”")
    for value, kind in (("-1,5", "ash"), ("2,25", "oak")):
        for name in ("girth", "height"):
            lab.page.get_by_role("textbox", name=name).fill(value)  # without Enter
        case = lab.page.get_by_role("row", name="This case")
        expect(case).to_contain_text(value.replace(",", ".") * 2)
        expect(text(lab)).to_contain_text(f"Predicted {kind}.")


def test_the_cutoff_repaints_the_matrix_under_the_hand_and_is_kept(visit):
    lab, cancer = visit("/lab?data=cancer&step=settings&k=9"), REAL["cancer"].table
    found = expect_scores(lab, cancer, rules=Rules(k=9)).tradeoff
    open_section(lab, "Trade missed cases against false alarms")
    slider, cells = (
        lab.page.get_by_role("slider", name="Cutoff"),
        lab.page.locator(".lab-cutoff tbody td"),
    )
    slider.scroll_into_view_if_needed()
    slider.hover()
    lab.page.mouse.down()
    edge = slider.bounding_box()
    lab.page.mouse.move(edge["x"] + edge["width"] / 5, edge["y"] + 20)
    cutoff = int(slider.input_value())
    counts = [found.found, found.missed, found.false_alarms, found.cleared]
    assert cells.all_inner_texts() == [str(each[cutoff - 1]) for each in counts]
    assert "cutoff" not in lab.params
    lab.page.mouse.up()
    expect_scores(lab, cancer, rules=Rules(k=9), cutoff=cutoff)

    lab.page.get_by_role("spinbutton", name="Cost of a miss").fill("20")
    lab.press("Use the cheapest cutoff")
    expect(slider).to_have_value(str(found.cheapest(20, 1)))


def test_each_sheet_keeps_its_choices_and_the_header_can_be_chosen(visit):
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        trees().to_excel(book, sheet_name="spring", index=False)
        trees(100).to_excel(book, sheet_name="fall", index=False)
    lab = visit("/lab")
    upload(lab, file.getvalue(), "trees.xlsx")
    expect_scores(lab, trees())
    give_role(lab, "girth", "Target")
    expect_scores(lab, trees(), target="girth")
    choose(lab, "Sheet", "fall")
    expect_scores(lab, trees(100))
    choose(lab, "Header row", "None: the file has no header")
    expect(text(lab)).to_contain_text("101 rows read")
    choose(lab, "Sheet", "spring")
    expect_scores(lab, trees(), target="girth")


def test_names_and_labels_stay_text_everywhere(visit):
    table = trees().replace({"ash": IMAGE, "oak": "=1+1"})
    table = table.assign(note="<b>").set_axis(
        ["[id](//x.test)", LINK, IMAGE, "=A1", '"<b>"'], axis=1
    )
    lab = visit("/lab")
    upload(lab, table, "![x](y).csv")
    expect_scores(lab, table)
    lab.press("Open the test set")
    expect(lab.page.get_by_role("rowheader", name="=1+1", exact=True).first).to_be_visible()
    cells = {cell for row in csv.reader(io.StringIO(download(lab, "Predictions"))) for cell in row}
    assert {"'=A1", "'=1+1", LINK} <= cells
    assert not any(cell.startswith("=") for cell in cells)
    assert json.loads(download(lab, "Notebook"))["nbformat"] == 4

    for step, sections in {
        "Test": ["Explain a prediction", "A new case"],
        "Columns": ["Look at the rows"],
        "Settings": ["Trade missed cases against false alarms", "Try two features on the board"],
    }.items():
        open_tab(lab, step)
        for title in sections:
            open_section(lab, title)
        expect(lab.page.locator(".stMain").locator("a, img")).to_have_count(0)
        expect(lab.page.locator(r'[aria-label*="\\"]')).to_have_count(0)
    expect(lab.board).to_contain_text(IMAGE)


def test_a_slow_upload_bears_a_click_stays_off_the_disk_and_is_freed(visit, tmp_path):
    (script := tmp_path / "probed.py").write_text(PROBED_APP)
    with Server(script, "--server.disconnectedSessionTTL=8", cwd=ROOT) as server:
        probe, lab = visit("/?probe=1", on=server, offline_ok=True), visit("/lab", on=server)
        upload(lab, trees().assign(remark="x" * 30_000))
        expect(lab.page.get_by_text("Reading…")).to_be_visible()
        lab.page.get_by_role("tab", name="Split").click()
        probe.press("Again")
        expect_scores(lab, trees())
        probe.press("Again")
        expect(probe.page.get_by_text("2 held, 0 spooled")).to_be_visible()  # a file and its table
        lab.page.close()
        deadline = time.monotonic() + 30
        while probe.page.get_by_text("2 held").count() and time.monotonic() < deadline:
            probe.press("Again")
        expect(probe.page.get_by_text("0 held")).to_be_visible()
        probe.page.close()
