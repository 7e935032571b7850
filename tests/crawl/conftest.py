import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
import redis

from jsoup_nb.crawl import MemoryScheduler, RedisScheduler
from tests.crawl.site import serving
from tests.suites import unavailable


@pytest.fixture
def serve():
    with ExitStack() as sites:
        yield lambda pages: sites.enter_context(serving(pages))


@contextmanager
def redis_server(folder, port=0):
    if not shutil.which("redis-server"):
        unavailable("redis-server is not on the PATH")
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", folder]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.02)
            assert process.poll() is None
            yield f"redis://127.0.0.1:{port}/0", process
        finally:
            process.kill()


class Restartable(ExitStack):
    """A Redis that comes back on the same port, with its last snapshot or empty."""

    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self.url, _ = self.enter_context(redis_server(folder))

    def restart(self, empty=False):
        self.close()
        if empty:
            (self._folder / "dump.rdb").unlink(missing_ok=True)
        self.enter_context(redis_server(self._folder, urlsplit(self.url).port))


@pytest.fixture(scope="package")
def _redis(tmp_path_factory):
    with redis_server(tmp_path_factory.mktemp("redis")) as (url, _):
        yield url


@pytest.fixture
def redis_url(_redis):
    redis.Redis.from_url(_redis).flushdb()
    return _redis


@pytest.fixture(params=["memory", "redis"])
def scheduler(request):
    return MemoryScheduler() if request.param == "memory" else RedisScheduler(request.getfixturevalue("redis_url"))
