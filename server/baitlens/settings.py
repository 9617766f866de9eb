"""Every setting, read from `BAITLENS_*` variables."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated

import click
from pydantic import BeforeValidator, DirectoryPath, Field, RedisDsn, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from baitlens.errors import SetupError


def _split(names: object) -> object:
    return names.lower().replace(",", " ").split() if isinstance(names, str) else names


Origin = Annotated[str, Field(pattern=r"^https?://(\[[0-9a-f:]+\]|[a-z0-9.-]+)(:\d+)?$")]
HostName = Annotated[str, Field(pattern=r"^([0-9a-f]*:[0-9a-f]*:[0-9a-f:]*|[a-z0-9._-]+)$")]
Origins = Annotated[list[Origin], NoDecode, BeforeValidator(_split)]
HostNames = Annotated[list[HostName], NoDecode, BeforeValidator(_split)]
_HOSTS_EXAMPLE = "List host names without scheme or port, such as lens.example"
_EXAMPLES = {
    "BAITLENS_ALLOWED_HOSTS": _HOSTS_EXAMPLE,
    "BAITLENS_FETCH_PRIVATE_HOSTS": _HOSTS_EXAMPLE,
    "BAITLENS_ALLOWED_ORIGINS": "List origins without a path, such as https://desk.example",
    "BAITLENS_PATH_PREFIX": "Give a path such as /baitlens",
}
_READ_ELSEWHERE = {"BAITLENS_TOKEN"}  # by `baitlens check --server`


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BAITLENS_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: Path(click.get_app_dir("baitlens")))
    models: DirectoryPath | None = None
    threads: int = Field(1, ge=1, le=64)

    redis_url: RedisDsn | None = None
    cache_secret: SecretStr | None = Field(None, min_length=16)
    cache_seconds: int = Field(7 * 24 * 3600, ge=1)
    cache_entries: int = Field(50_000, ge=1)

    allowed_hosts: HostNames = []
    allowed_origins: Origins = []
    path_prefix: str | None = Field(None, pattern=r"^(/[\w.~-]+)+/?$")
    tokens: DirectoryPath | None = None
    rate_limit: int = Field(600, ge=0)

    fetch: bool = True
    fetch_private_hosts: HostNames = []

    reddit_client_id: str | None = None
    reddit_client_secret: SecretStr | None = None

    @property
    def token_folder(self) -> Path:
        return self.tokens or self.home / "tokens"


def load_settings() -> Settings:
    # Others may use the prefix too, as Kubernetes does for a service's address.
    for name, meant in unknown_variables().items():
        if meant:
            raise SetupError(f"{name} is not a setting. Did you mean {meant}?")
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        name = f"BAITLENS_{str(fault['loc'][0]).upper()}"
        is_pattern = fault["type"] == "string_pattern_mismatch"
        cause = _EXAMPLES[name] if is_pattern else fault["msg"]
        raise SetupError(f"{name} is wrong: {cause}.") from None


def unknown_variables() -> dict[str, str | None]:
    """The `BAITLENS_*` variables that mean nothing, each with the one that it looks like."""
    known = [f"BAITLENS_{name.upper()}" for name in Settings.model_fields]
    return {
        name: next(iter(get_close_matches(name, known, cutoff=0.86)), None)
        for name in map(str.upper, os.environ)
        if name.startswith("BAITLENS_") and name not in known and name not in _READ_ELSEWHERE
    }
