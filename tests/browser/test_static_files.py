"""Streamlit's own files are the same from memory as from disk."""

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


def test_every_kind_of_request_is_answered_as_before_the_app_first_ran(visit):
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
