import aiohttp
import pytest


@pytest.fixture(autouse=True)
def never_reach_discord(monkeypatch):
    """These tests run `spikar run`, which would go on to log in if a check that should stop it did not."""

    def refuse(*_, **__):
        raise AssertionError("a test tried to make a real request")

    monkeypatch.setattr(aiohttp.ClientSession, "request", refuse)
