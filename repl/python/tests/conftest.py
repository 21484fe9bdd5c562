import pytest

from tamm import Prolog


@pytest.fixture
def prolog() -> Prolog:
    return Prolog()
