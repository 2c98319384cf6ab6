"""If one of these fails, a Streamlit upgrade has moved something that shell/insides.py uses."""

import re
import subprocess
import sys
from pathlib import Path

from streamlit.testing.v1 import AppTest

ROOT = Path(__file__).parents[2]


def test_the_run_context_still_says_how_the_run_began():
    def app():
        import streamlit as st

        from knn_lab.shell import insides

        st.json([insides.came_by_history(), insides.tab_has_a_page()])
        assert insides.component_registry() is not None
        assert insides.plotly_script().startswith("static/js/")
        insides.stop_if_unwanted()

    ran = AppTest.from_function(app, default_timeout=120).run()
    assert not ran.exception, "Mend knn_lab/shell/insides.py for this version of Streamlit."
    assert ran.json[0].value == "[false, false]"


def test_no_other_module_reaches_inside():
    inside = re.compile(
        r"(?:from|import) starlette"
        r"|(?:from|import) streamlit\.(?:runtime|elements|proto)"
        r"|streamlit import runtime"
    )
    reaching = [
        file.relative_to(ROOT).as_posix()
        for folder in ("knn_lab", "pages", "datasets")
        for file in (ROOT / folder).rglob("*.py")
        if inside.search(file.read_text("utf-8"))
    ]
    assert reaching == ["knn_lab/shell/insides.py"]


def test_an_older_python_is_told_which_version_is_needed():
    code = (
        "import sys; from streamlit.testing.v1 import AppTest\n"
        "sys.version_info = (3, 14, 0)\n"
        "print(AppTest.from_string('import app').run(timeout=120).error[0].value)\n"
        "assert 'knn_lab' not in sys.modules"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
    assert ran.returncode == 0, ran.stderr
    assert re.search("needs Python 3.15.*Advanced settings", ran.stdout)
