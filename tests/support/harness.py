"""A real server on loopback and a real Chromium, for benchmarks and browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import psutil
from playwright.sync_api import Browser, sync_playwright

from knn_lab.lessons.stop import steps_of
from knn_lab.shell.menu import LESSONS

ROOT = Path(__file__).parents[2]


class Server:
    """`streamlit run` on a free port, for the length of a `with` block."""

    def __init__(
        self,
        script: Path = ROOT / "app.py",
        *flags: str,
        command: Sequence[str] = (),
        cwd: Path | None = None,
    ) -> None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port: int = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._cwd = cwd or script.parent
        self._command = [
            *(command or (sys.executable, "-m", "streamlit", "run", str(script))),
            *("--server.address=127.0.0.1", f"--server.port={self.port}", "--server.headless=true"),
            "--browser.gatherUsageStats=false",
            *flags,
        ]
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115 (closed in __exit__)

    def start(self) -> None:
        self.process = subprocess.Popen(
            self._command, cwd=self._cwd, stdout=self._log, stderr=self._log
        )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(("127.0.0.1", self.port), timeout=1).close()
                return
            except OSError:
                time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log()}")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    @contextmanager
    def stalled(self) -> Iterator[None]:
        """Answer nothing for the length of a `with` block, as an overloaded server would."""
        process = psutil.Process(self.process.pid)
        process.suspend()
        try:
            yield
        finally:
            process.resume()

    def log(self) -> str:
        if not self._log.closed:
            self._log.seek(0)
            self._said = self._log.read()
        return self._said

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self.log()
        self._log.close()


def installed_chromium() -> str | None:
    """$CHROMIUM, or one on the PATH. The headless shell takes much less processor time."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    found = map(shutil.which, names)
    return os.environ.get("CHROMIUM") or next(filter(None, found), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """The installed one, or else Playwright's own (`playwright install chromium`)."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=installed_chromium(), args=["--disable-quic"]
        )


def screens(route: str) -> list[str]:
    """The address of each of a page's steps, or of the page itself, ready for "&name=value"."""
    path = "/" + route.removeprefix("playground")
    steps = steps_of(route) if route in LESSONS else ()
    return [f"{path}?step={slug}" for slug in steps] or [f"{path}?"]
