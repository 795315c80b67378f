"""A phone for the tests of the staff's page: a real browser, or a bare connection."""

import http.client
import json
import shutil
import sys
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def browser():
    if sys.platform != "linux" or not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


def fetch(address, body=None, method=None, **headers):
    """The status and the body of the answer. A `body` that is not bytes is sent as JSON."""
    parts = urlsplit(address)
    if body is not None and not isinstance(body, bytes):
        body, headers = json.dumps(body), {"Content-Type": "application/json"} | headers
    with closing(http.client.HTTPConnection(parts.netloc, timeout=20)) as connection:
        path = address.partition(parts.netloc)[2] or "/"
        connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
        answer = connection.getresponse()
        return answer.status, answer.read()


def state(address):
    return json.loads(fetch(f"{address}/state")[1])
