"""The top of the lab: which table, and what to predict from it."""

from dataclasses import dataclass, field
from functools import cache

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from datasets.builtin import REAL
from datasets.reading.limits import MAX_COLUMNS, MAX_MEGABYTES, MAX_ROWS
from datasets.reading.spelling import quoted
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.jobs import Job
from knn_lab.lab.uploads import Upload, forget_raw_files, start_reading
from knn_lab.lab.work import Work, bind
from knn_lab.scenes.settings import choice
from knn_lab.shell.state import PageState
from knn_lab.shell.text import plain

SETTINGS = (choice("data", "penguins", REAL),)  # a link never says anything of an upload
OWN = "own"
INVITATION = (
    f"Try real data, or upload a CSV, text or .xlsx file: up to {MAX_MEGABYTES} MB, {MAX_ROWS:,} "
    f"rows and {MAX_COLUMNS} columns. Only this tab sees it, and it is never saved."
)


@dataclass
class Desk:
    """All of a visitor's tables. Work on one survives a look at another."""

    built_in: dict[str, Work] = field(default_factory=dict)
    upload: Upload | None = None
    covers: str | None = None  # the link's data set, while the upload is shown in its place
    reading: tuple[str, Job[Upload]] | None = None  # a file's name, and the job reading it
    refusal: str = ""
    files: int = 0  # how many have arrived: a new number empties the uploader

    def read(self, data: bytes, name: str, sheet: str | None = None) -> None:
        try:
            self.reading = sheet or name, start_reading(data, name, sheet, self.upload)
        except ValueError as error:
            self.refusal = str(error)


@cache
def _built_in(name: str) -> Dataset:
    real = REAL[name]
    return Dataset(real.table, target=real.target, credit=real.credit)


def choose_work(page: PageState) -> Work:
    desk: Desk = st.session_state.setdefault("lab:desk", Desk())
    top = st.container(gap="xsmall")
    controls, status = top.container(), top.container()
    with status:
        _finish_reading(desk, page)
    upload = desk.upload if desk.covers == page["data"] else None
    if page["data"] not in desk.built_in:
        desk.built_in[page["data"]] = Work(_built_in(page["data"]), public=True)
    work = upload.work if upload else desk.built_in[page["data"]]

    with controls.container(horizontal=True, vertical_alignment="bottom"):
        _data_box(desk, page, upload)
        _target_boxes(work)
        _uploader(desk)
    if desk.refusal:
        status.error(plain(desk.refusal), icon=":material/error:")
    return work


def _finish_reading(desk: Desk, page: PageState) -> None:
    """A file that cannot be read leaves everything as it was."""
    if desk.reading is None:
        return
    name, job = desk.reading
    try:
        desk.upload, desk.covers, desk.refusal = job.result("Reading"), page["data"], ""
    except ValueError as error:
        desk.refusal = f"Could not use {quoted(name)}. {error}"
    desk.reading = None


def _data_box(desk: Desk, page: PageState, shown: Upload | None) -> None:
    def switch(name: str) -> None:
        desk.covers, desk.refusal = page["data"] if name == OWN else None, ""
        if name != OWN:
            page.set(data=name)

    titles = {name: real.title for name, real in REAL.items()}
    if desk.upload:
        titles = {OWN: f"Yours: {desk.upload.name}"} | titles
    now = OWN if shown else page["data"]
    st.selectbox(
        "Data", titles, format_func=titles.__getitem__, **bind(f"data{desk.files}", now, switch)
    )
    if shown and len(shown.sheets) > 1:
        st.selectbox(
            "Sheet",
            shown.sheets,
            **bind(
                "sheet", shown.sheet, lambda sheet: desk.read(shown.workbook, shown.name, sheet)
            ),
        )


def _target_boxes(work: Work) -> None:
    st.selectbox("Target", list(work.data.table), **bind("target", work.target, work.aim))
    st.selectbox(
        "Task",
        (False, True),
        format_func=lambda regression: "Regression" if regression else "Classification",
        **bind("task", work.regression, lambda regression: work.aim(work.target, regression)),
    )


def _uploader(desk: Desk) -> None:
    key = f"lab:file{desk.files}"

    def arrived() -> None:
        # A click while the file is being read calls this again, with a stand-in for the file.
        if isinstance(file := st.session_state.get(key), UploadedFile):
            desk.read(file.getvalue(), file.name)
            desk.files += 1
            forget_raw_files()

    st.file_uploader(
        "Upload your own file",
        key=key,
        on_change=arrived,
        label_visibility="collapsed",
        width=380,
        max_upload_size=MAX_MEGABYTES,
    )
