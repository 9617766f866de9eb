"""The token store: a folder with one small file a token, named by the token's hash.

Servers only read it, so replicas can share it through any mount, also a read-only one.
"""

import hashlib
import json
import secrets
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from baitlens.errors import Refusal, SetupError

_FORMAT = 1


@dataclass(frozen=True)
class Token:
    digest: str
    name: str
    url: str  # the server's address, as the token's holder reaches it
    created: str


class TokenStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def is_locked(self) -> bool:
        """True from the first token on. Revoking the last one must not throw the server open."""
        try:
            self.folder.stat()  # `exists` would take an unreadable folder for a missing one
        except (FileNotFoundError, NotADirectoryError):
            return False
        return True

    def find(self, secret: str) -> Token | None:
        path = self._path(_digest(secret))
        return _read(path) if path.exists() else None

    def all(self) -> list[Token]:
        return sorted(self._stored(".json"), key=lambda token: (token.created, token.name))

    def addresses(self) -> list[str]:
        """Those of revoked tokens too, so that their holders are told the true cause."""
        return [token.url for token in self._stored(".json", ".revoked")]

    def create(self, name: str, url: str) -> str:
        """Stores a new token's hash, and returns the token itself."""
        if any(token.name == name for token in self.all()):
            raise Refusal("name_taken", f"A token named {name} exists. Revoke it, or pick a name.")
        secret = f"bl_{secrets.token_urlsafe(32)}"
        token = Token(_digest(secret), name, url, datetime.now(UTC).isoformat(timespec="seconds"))
        self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.mkdir(exist_ok=True)
        draft = self._path(token.digest).with_suffix(".part")
        draft.write_text(json.dumps({"format": _FORMAT, **asdict(token)}), encoding="utf-8")
        draft.replace(self._path(token.digest))
        return secret

    def revoke(self, name: str) -> None:
        named = [token for token in self.all() if token.name == name]
        if not named:
            raise Refusal("unknown_token", f"No token is named {name}. See `baitlens token list`.")
        for token in named:
            (path := self._path(token.digest)).replace(path.with_suffix(".revoked"))

    def _stored(self, *endings: str) -> list[Token]:
        paths = self.folder.iterdir() if self.is_locked() else ()
        return [_read(path) for path in paths if path.suffix in endings]

    def _path(self, digest: str) -> Path:
        return self.folder / f"{digest}.json"


def _digest(secret: str) -> str:
    # A token is 256 random bits, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@lru_cache(maxsize=4_096)  # a token's file never changes
def _read(path: Path) -> Token:
    try:
        stored = json.loads(path.read_bytes())
        if stored.pop("format") != _FORMAT:
            raise SetupError(f"{path} was written by a newer Baitlens. Upgrade to read it.")
        return Token(**stored)
    except (ValueError, KeyError, TypeError):
        raise SetupError(f"{path} is damaged. Delete it, and create that token again.") from None
