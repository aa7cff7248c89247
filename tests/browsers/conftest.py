import os

import pytest

from browsers import drivers
from browsers.visitor import Visitor

SIZES = {"laptop": (1366, 768), "phone": (390, 844)}


@pytest.fixture(scope="session", params=["firefox", "webkit"])
def driver(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        is_webkit = request.param == "webkit"
        with drivers.webkit(tmp_path_factory.mktemp("webkit")) if is_webkit else drivers.firefox() as started:
            yield started


@pytest.fixture(params=SIZES)
def visitor(request, driver, server, tmp_path):
    """Somebody at the home page, who may meet no error. VALLUM_PICTURES names a folder for what they saw."""
    folder = os.environ.get("VALLUM_PICTURES") or tmp_path
    visitor = Visitor(driver, server, SIZES[request.param], f"{folder}/{request.node.callspec.id}")
    yield visitor
    visitor.photograph("last")
    assert visitor.errors == []
