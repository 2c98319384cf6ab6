"""Every browser test also fails on a console error, a traceback or a request to another host."""

import pytest
from playwright.sync_api import expect

from tests.support.driver import Visitor
from tests.support.harness import Server, chromium

expect.set_options(timeout=20_000)
LAPTOP, PHONE = (1366, 768), (390, 844)


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """visit(path, phone=False, dark=False, size=None) opens a new tab and returns its Visitor.

    With no path, nothing is loaded yet. `on` names another server. `offline_ok` allows the errors
    of a lost connection.
    """
    contexts, problems, logged = [], [], {}

    def open_tab(path=None, *, phone=False, dark=False, size=None, on=server, offline_ok=False):
        width, height = size or (PHONE if phone else LAPTOP)
        context = browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            has_touch=phone,
            is_mobile=phone,
        )
        context.set_default_timeout(60_000)
        contexts.append(context)
        logged.setdefault(on, len(on.log()))

        def on_console(message):
            # Streamlit finds its own base path by trying a deep link's path first.
            probe = "/_stcore/" in message.location["url"] and "404" in message.text
            # An idle page fetches Plotly, perhaps just after a test has stopped its own server.
            late = "PlotlyChart" in message.location["url"] and "ERR_CONNECTION" in message.text
            if message.type == "error" and not (probe or late or offline_ok):
                problems.append(f"{message.text} {message.location['url']}")

        def on_request(request):
            if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
                problems.append(f"request to {request.url}")

        page = context.new_page()
        page.on("console", on_console)
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("request", on_request)
        visitor = Visitor(page, on.url)
        if path:
            visitor.open(path)
        return visitor

    yield open_tab
    for context in contexts:
        context.close()
    assert not problems
    for running, start in logged.items():
        assert "Traceback" not in running.log()[start:]
