import pytest


@pytest.fixture
def cy(club):
    return club.person("Cy")
