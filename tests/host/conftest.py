import pytest

from tests.mail.incoming.conftest import _text_only, post  # noqa: F401
from tests.web.conftest import tab  # noqa: F401
from turnpost.service.context import Caller, run
from turnpost.service.workflows.sign_in import add_host


@pytest.fixture
def as_host(site):
    return lambda use_case, *args, **more: run(Caller(site, "host"), use_case, *args, **more)


@pytest.fixture
def hal(club, as_host):
    hal = club.person("Hal")
    as_host(add_host, hal.address)
    return hal
