"""A real Redis or Valkey on loopback, which stores nothing on disk."""

import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def redis_server(port: int = 0) -> Iterator[str]:
    """Yields its URL."""
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    if not program:
        raise RuntimeError("These tests need redis-server or valkey-server. See .ci/run.")
    if not port:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            if not any("Ready to accept connections" in line for line in process.stdout or ()):
                raise RuntimeError("The Redis server did not start.")
            yield f"redis://127.0.0.1:{port}"
        finally:
            process.kill()
