"""The `knn-lab` command: `streamlit run` on the installed app."""

import sys
from pathlib import Path

lazy from streamlit.web import cli


def main() -> None:
    here = Path(__file__).parent
    installed = here / "app" / "app.py"
    app = installed if installed.exists() else here.parent / "app.py"  # an editable install
    cli.main(["run", str(app), *sys.argv[1:]], prog_name="streamlit")
