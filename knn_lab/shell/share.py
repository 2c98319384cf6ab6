"""The Share dialog: a link to this exact scene, its QR code and an embed snippet."""

import html
from urllib.parse import urlencode

import segno
import streamlit as st

from knn_lab.shell.address import visit
from knn_lab.shell.menu import HOME
from knn_lab.shell.state import PageState

MAX_QR_VERSION = 15  # 77 modules a side; finer than that is hard to scan from across a hall


def public_link(route: str, params: dict[str, str] | None = None) -> str:
    """A page's public address, under whatever prefix or frame the app is served."""
    path = "" if route == HOME else route
    return f"{visit().root}/{path}" + ("?" + urlencode(params) if params else "")


def show_qr(link: str) -> None:
    """As wide as its container, and dark on white in either theme."""
    try:
        code = segno.make_qr(link, error="l")
    except segno.DataOverflowError:
        code = None
    if code and int(code.version) <= MAX_QR_VERSION:
        st.image(code.svg_data_uri(scale=24, light="white"), width="stretch", alt="QR code")
    else:
        st.info("This scene is too big for a QR code that scans. Send the link instead.")


@st.dialog("Share", width="large")
def share_dialog(page: PageState, presentable: bool) -> None:
    code, words = st.columns((6, 5), gap="medium")
    with words:
        hide = _hidden(page)
        present = presentable and st.toggle("Open in presenter mode")
        params = page.link(
            hide=hide, reveal=page["reveal"] and "answer" not in hide, present=present
        )
        params = {name: text for name, text in params.items() if name not in page.personal}
        route = visit().route or HOME
        st.markdown("**Link**")
        st.code(public_link(route, params), language=None, wrap_lines=True)
        st.markdown("**Embed in a course page**")
        source = html.escape(public_link(route, params | {"embed": "true"}))
        frame = f'<iframe src="{source}" title="KNN Lab" width="100%" height="760"></iframe>'
        st.code(frame, language="html", wrap_lines=True)
    with code:
        show_qr(public_link(route, params))


def _hidden(page: PageState) -> tuple[str, ...]:
    if not page.hideable:
        return tuple(page["hide"])
    chosen = st.pills(
        "Hide",
        page.hideable,
        format_func=page.hideable.__getitem__,
        selection_mode="multi",
        wrap=True,
        default=[name for name in page["hide"] if name in page.hideable],
    )
    return tuple(chosen)
