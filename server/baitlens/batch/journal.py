"""Keeps a batch's finished chunks beside its output, and names the output only when it is whole."""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from filelock import FileLock, Timeout

from baitlens.errors import Refusal


class Journal:
    """One line a chunk, under a digest of its items and models, so nothing stale is reused."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._is_recalling = True
        self.recalled = 0

    def recall(self, digest: str) -> dict[str, Any] | None:
        """The next chunk's answer, as long as this run goes as the last one did."""
        if not self._is_recalling:
            return None
        start, line = self._file.tell(), self._file.readline()
        if line.startswith(digest.encode()) and line.endswith(b"}\n") and b"\0" not in line:
            answer: dict[str, Any] = json.loads(line[len(digest) :])
            self.recalled += len(answer["results"])
            return answer
        self._is_recalling = False
        self._file.seek(start)
        self._file.truncate()
        return None

    def add(self, digest: str, answer: dict[str, Any]) -> None:
        self._file.write(f"{digest} {json.dumps(answer)}\n".encode())
        self._file.flush()


@contextmanager
def resumable(output: Path) -> Iterator[tuple[IO[bytes], Journal]]:
    draft, kept, lock = (
        output.with_name(f".{output.name}.{ending}") for ending in ("part", "resume", "lock")
    )
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(lock, blocking=False))
        except Timeout:
            raise Refusal("output_in_use", f"Another check is writing {output}.") from None
        held.callback(draft.unlink, missing_ok=True)
        try:
            with kept.open("a+b") as journal, draft.open("wb") as file:
                journal.seek(0)
                yield file, Journal(journal)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(output)
            kept.unlink()
        finally:
            if kept.exists() and not kept.stat().st_size:
                kept.unlink()
    lock.unlink(missing_ok=True)
