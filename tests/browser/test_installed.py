"""The `knn-lab` command, installed from a wheel and run outside the checkout."""

import os
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from tests.support.harness import ROOT, Server


def test_the_wheel_runs_anywhere_and_takes_no_common_names(visit, tmp_path, monkeypatch):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    tops = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"knn_core", "knn_lab"}

    site = tmp_path / "site"
    subprocess.run([*pip, "install", "--no-deps", "--target", site, wheel], check=True)
    monkeypatch.setenv("PYTHONPATH", os.fspath(site))
    with Server(command=[os.fspath(site / "bin" / "knn-lab")], cwd=tmp_path) as installed:
        me = visit("/?data=penguins", on=installed, dark=True)
        expect(me.status).to_contain_text("Predicted: ")
        expect(me.page.locator(".stApp")).to_have_css("background-color", "rgb(15, 20, 26)")
