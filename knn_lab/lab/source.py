"""The top of the lab: which table is in use, and the files that are on their way."""

from dataclasses import dataclass

import streamlit as st

from datasets.builtin import REAL
from datasets.reading.spelling import quoted
from knn_lab.lab import saved, uploads
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.settings import OWN, plan_of
from knn_lab.lab.studies import study_for
from knn_lab.lab.tasks import Task
from knn_lab.lab.uploads import Upload
from knn_lab.lab.widgets import bind
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.settings import Values
from knn_lab.shell import address
from knn_lab.shell.state import PageState
from knn_lab.shell.text import plain


@dataclass(frozen=True)
class Arrival:
    name: str
    task: Task[Upload]
    is_test_file: bool = False


@dataclass(frozen=True)
class Refusal:
    words: str
    upload: Upload | None = None  # a file that was read, but gave no result


@dataclass
class Files:
    """What this tab has sent."""

    upload: Upload | None = None
    gave_result: bool = False
    test_file: Upload | None = None
    arrival: Arrival | None = None
    refusal: Refusal | None = None
    refused_at: tuple[dict[str, str], int] | None = None  # the link and the run that last showed it

    def receive(
        self, page: PageState, name: str, content: bytes, *, is_test_file: bool = False
    ) -> None:
        self.refuse(None)
        replaces = self.test_file if is_test_file else self.upload
        try:
            file = uploads.hold(name, content, replaces)
        except ValueError as error:
            self.refuse(Refusal(f"Could not use {quoted(name)}. {error}"))
            return
        again = not is_test_file and file.checksum == page["file"]
        sheet, header = (page["sheet"], page["header"]) if again else (None, None)
        self.arrival = Arrival(
            name, uploads.start_reading(file, sheet, header, replaces), is_test_file
        )

    def refuse(self, refusal: Refusal | None) -> None:
        self.refusal, self.refused_at = refusal, None

    def adopt(self, page: PageState, upload: Upload) -> None:
        page.set(**_choices_for(page, upload))
        self.gave_result &= self.upload is not None and self.upload.file is upload.file
        self.upload, self.refusal = upload, None

    def in_use(self, page: PageState) -> Upload | None:
        upload = self.upload
        return (
            upload
            if upload and (page["data"], page["file"]) == (OWN, upload.file.checksum)
            else None
        )

    def test_file_in_use(self, page: PageState) -> Upload | None:
        file = self.test_file
        return file if file and file.file.checksum == page["testfile"] else None


def files() -> Files:
    found: Files = st.session_state.setdefault("lab:files", Files())
    return found


@shared_cache(16)
def _built_in(name: str) -> Dataset:
    real = REAL[name]
    return Dataset(real.table, target=real.target, credit=real.credit)


def choose_table(page: PageState) -> Dataset | None:
    """None if the link is for a file that this tab does not have."""
    mine, top = files(), st.container(gap=None)
    controls, progress, status = top.container(), top.container(), top.container()
    with progress:
        _take_in(mine, page)
        _read_again(mine, page)
    page.save()
    with controls.container(horizontal=True, vertical_alignment="bottom", key="lab-source"):
        _table_boxes(mine, page)
        uploads.uploader(
            "Upload your own file", "data", lambda *file: mine.receive(page, *file), labeled=False
        )
    with status:
        _show_refusal(mine, page)
    data = _table_in_use(mine, page)
    if data:
        saved.keep_choices(page.values)
    return data


def _table_in_use(mine: Files, page: PageState) -> Dataset | None:
    if page["data"] != OWN:
        return _built_in(page["data"])
    return upload.data if (upload := mine.in_use(page)) else None


def _choices_for(page: PageState, upload: Upload) -> Values:
    """Those in the address if they are for this file, and else those that it had last time."""
    if (page["data"], page["file"]) == (OWN, upload.file.checksum):
        return page.values | {"sheet": upload.sheet}
    return saved.choices_for(OWN, upload.file.checksum, upload.sheet)


def _take_in(mine: Files, page: PageState) -> None:
    """A file that cannot be used leaves everything as it was."""
    if (arrival := mine.arrival) is None:
        return
    upload = None
    try:
        upload = arrival.task.result("Reading")
        if arrival.is_test_file:
            if data := _table_in_use(mine, page):
                study_for(data, plan_of(page.values, data), upload.data, public=False)
                mine.test_file = upload
                page.set(testfile=upload.file.checksum)
        else:
            if mine.upload and mine.gave_result and mine.upload.file is not upload.file:
                plan = plan_of(_choices_for(page, upload), upload.data)
                study_for(upload.data, plan, None, public=False)
            mine.adopt(page, upload)
    except ValueError as error:
        readable = None if arrival.is_test_file else upload
        mine.refuse(Refusal(f"Could not use {quoted(arrival.name)}. {error}", readable))
        if kept := mine.in_use(page):
            page.set(**saved.choices_for(OWN, page["file"], kept.sheet) | {"step": page["step"]})
    mine.arrival = None


def _read_again(mine: Files, page: PageState) -> None:
    """When another sheet or header has been chosen."""
    upload = mine.in_use(page)
    if upload and (upload.sheet, upload.header) != (page["sheet"], page["header"]):
        task = uploads.start_reading(upload.file, page["sheet"], page["header"], upload)
        mine.arrival = Arrival(upload.file.name, task)
        _take_in(mine, page)


def _table_boxes(mine: Files, page: PageState) -> None:
    def switch(name: str) -> None:
        own = mine.upload if name == OWN else None
        page.set(**saved.choices_for(name, *((own.file.checksum, own.sheet) if own else ())))

    titles = {name: real.title for name, real in REAL.items()}
    if page["data"] == OWN and not mine.in_use(page):
        titles = {OWN: "Your file (send it again)"} | titles
    elif mine.upload:
        titles = {OWN: f"Yours: {mine.upload.file.name}"} | titles
    # The box keeps an option's old title unless its key changes.
    box = bind(f"data:{titles.get(OWN)}", page["data"], switch)
    st.selectbox("Data", titles, format_func=titles.__getitem__, width=300, **box)
    if (upload := mine.in_use(page)) and upload.sheet is not None:
        st.selectbox(
            "Sheet",
            range(len(upload.sheets)),
            format_func=upload.sheets.__getitem__,
            width=200,
            **bind(
                f"sheet:{page['file']}",
                upload.sheet,
                lambda at: page.set(**saved.choices_for(OWN, page["file"], at)),
            ),
        )


def _show_refusal(mine: Files, page: PageState) -> None:
    """It goes once it is dismissed, a choice changes, or another page has been shown."""
    now = page.link(), address.visit().runs
    if mine.refused_at and (mine.refused_at[0] != now[0] or mine.refused_at[1] + 1 < now[1]):
        mine.refuse(None)
    if (refusal := mine.refusal) is None:
        return
    mine.refused_at = now
    with st.container(horizontal=True, vertical_alignment="center", key="lab-refusal"):
        st.error(plain(refusal.words), icon=":material/error:")
        if refusal.upload:
            st.button("Open it anyway", on_click=mine.adopt, args=(page, refusal.upload))
        st.button("Dismiss", on_click=mine.refuse, args=(None,), type="tertiary")
