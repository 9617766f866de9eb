"""Every setting, read from `BAITLENS_*` variables."""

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

    fetch: bool = True
    fetch_private_hosts: HostNames = []

    reddit_client_id: str | None = None
    reddit_client_secret: SecretStr | None = None


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        name = f"BAITLENS_{str(fault['loc'][0]).upper()}"
        raise SetupError(f"{name} is wrong: {fault['msg']}.") from None
