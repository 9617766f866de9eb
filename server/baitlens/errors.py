"""The two ways in which Baitlens says no."""

from typing import Any


class SetupError(Exception):
    """A setting or model that stops the start. The message is one line and names the fix."""


class Refusal(Exception):
    """A request or item that is not answered, and why."""

    def __init__(self, code: str, message: str, field: str | None = None, status: int = 400):
        super().__init__(message)
        self.code, self.message, self.field, self.status = code, message, field, status

    def as_json(self) -> dict[str, Any]:
        return {"error": {"code": self.code, "message": self.message, "field": self.field}}
