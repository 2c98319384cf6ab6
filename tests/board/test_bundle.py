import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from knn_lab.board import bundle


@pytest.mark.parametrize(
    "line",
    [
        'import * as all from "./a.js";',
        'import one from "./a.js";',
        'import { one as two } from "./a.js";',
        'import { one } from "some-package";',
        'import "./a.js";',
        'export { one } from "./a.js";',
        "export const { one, two } = pair;",
        "export let count = 0;",
        'const later = await import("./a.js");',
    ],
)
def test_syntax_that_would_be_bundled_wrongly_is_refused(line, tmp_path):
    (file := tmp_path / "a.js").write_text(f"// A module.\n{line}\n")
    with pytest.raises(ValueError, match=r"a\.js has a line"):
        bundle._wrapped(file)


def test_named_imports_and_exported_declarations_are_bundled(tmp_path):
    (file := tmp_path / "a.js").write_text(
        'import {\n  one,\n  two,\n} from "./a.js";\n'
        '/** @param {import("./a.js").One} x */\nexport async function three(x) {}\n'
    )
    wrapped = bundle._wrapped(file)
    assert '} = load("a.js");' in wrapped
    assert "...exports, three }" in wrapped


def test_a_class_that_arrives_at_once_reads_the_files_once(monkeypatch):
    asked, files = [], bundle._files

    def slowly(kind):
        asked.append(kind)
        time.sleep(0.05)
        return files(kind)

    monkeypatch.setattr(bundle, "_files", slowly)
    bundle.code.cache_clear()
    with ThreadPoolExecutor(8) as pool:
        assert len({job.key for job in pool.map(lambda _: bundle.code(), range(8))}) == 1
    assert asked == ["js", "css"]
