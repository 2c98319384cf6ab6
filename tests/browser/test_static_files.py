"""Streamlit's own files are the same from memory as from disk, and come early and compressed."""

import gzip
import re
from contextlib import closing
from http.client import HTTPConnection

from tests.support.harness import Server


def get(server, path, headers=()):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("GET", path, headers=dict(headers))
        response = connection.getresponse()
        sent = {name: value for name, value in response.getheaders() if name != "date"}
        return response.status, sent, response.read()


def test_files_are_compressed_and_every_other_request_is_answered_as_before(visit):
    with Server() as server:
        script = re.search(r"/static/js/index\.[\w-]+\.js", get(server, "/")[2].decode())[0]
        requests = [
            (script, {}),
            (script, {"Range": "bytes=5-9"}),
            (script, {"If-None-Match": get(server, script)[1]["etag"]}),
            ("/static/js/missing.js", {}),
            ("/", {}),
        ]
        from_disk = [get(server, *request) for request in requests]
        assert [status for status, *_ in from_disk[:3]] == [200, 206, 304]
        visit("/", on=server, offline_ok=True)
        for _ in range(2):
            assert [get(server, *request) for request in requests] == from_disk
        _, headers, body = get(server, script, {"Accept-Encoding": "gzip, br"})
        assert gzip.decompress(body) == from_disk[0][2]
        assert len(body) < len(from_disk[0][2]) / 3
        assert headers["content-encoding"] == "gzip"
        assert headers["cache-control"] == from_disk[0][1]["cache-control"]


def test_plotly_is_fetched_during_a_lesson_that_does_not_need_it_yet(visit):
    me = visit()
    with me.page.expect_response("**/PlotlyChart.*.js") as fetched:
        me.open("/how_it_works")
    assert fetched.value.ok
    assert not me.page.locator(".stPlotlyChart").count()
