import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_librarys_examples_hold():
    page, names = (ROOT / "docs/knn-core.md").read_text("utf-8"), {}
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.S)), names)
    assert names["found"].neighbors.tolist() == [1, 2]


def test_links_between_docs_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    targets = [
        page.parent / target
        for page in pages
        for target in re.findall(r"\]\(([\w./-]+\.\w+)[)#]", page.read_text("utf-8"))
    ]
    assert targets
    assert [target for target in targets if not target.exists()] == []
