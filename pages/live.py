"""Where a student joins a live class, and then follows it."""

import streamlit as st

from knn_lab.classroom.live.phone import follow
from knn_lab.classroom.live.room import CODE_LENGTH, Refused, Room, read_code
from knn_lab.classroom.live.store import StoreDown, the_store
from knn_lab.scenes.settings import Setting
from knn_lab.shell.address import visit
from knn_lab.shell.menu import TITLES, run
from knn_lab.shell.state import PageState, open_page
from knn_lab.shell.text import plain

CODE = Setting("code", "", f"the {CODE_LENGTH} letters on the projector", read_code)


def show() -> None:
    bare = visit().incoming == {}
    page = open_page("live", None, [CODE])
    if bare:  # and not last week's class
        page.set(code="")
        page.save()
    if not page["code"]:
        return ask_for_code(page)
    try:
        return follow(Room(the_store(), page["code"]), leave=page.setter(code=""))
    except StoreDown as problem:
        st.error(plain(problem))


def ask_for_code(page: PageState) -> None:
    def join() -> None:
        try:
            code = read_code(st.session_state["class-code"])
            screen = Room(the_store(), code).screen()
            if not screen:
                raise Refused(f"No class has the code {code}. Check it on the projector.")
            if screen.phase == "ended":
                raise Refused(f"The class {code} has ended.")
            page.set(code=code)
        except (Refused, StoreDown) as problem:
            st.session_state["code-problem"] = str(problem)

    st.title(TITLES["live"], anchor=False)
    with st.form("join", border=False, width=420):
        label = f"The {CODE_LENGTH} letters on the projector"
        st.text_input(label, key="class-code", max_chars=20, autocomplete="off")
        st.form_submit_button("Join", on_click=join, type="primary", width="stretch")
        if problem := st.session_state.pop("code-problem", ""):
            st.warning(plain(problem))
        st.caption("You need no account and stay anonymous. The class sees only totals and dots.")


if __name__ == "__main__":
    run()
