import pytest


@pytest.fixture(params=["Classic", "Drift", "Breeze", "Levels"])
def env_id(request):
    return f"Wingbeat/{request.param}-v0"


@pytest.fixture(params=["features", "pixels"])
def obs_type(request):
    return request.param
