"""The ways in which Baitlens says no."""

from typing import Any


class SetupError(Exception):
    """A setting or model that stops the start. The message is one line and names the fix."""


class Refusal(Exception):
    """A request or item that is not answered, and why."""

    def __init__(self, code: str, message: str, field: str | None = None, status: int = 400):
        super().__init__(message)
        self.code, self.message, self.field, self.status = code, message, field, status

    def __reduce__(self) -> tuple[Any, ...]:  # to cross from a batch's worker process
        return type(self), (self.code, self.message, self.field, self.status)

    def as_json(self) -> dict[str, Any]:
        return {"error": {"code": self.code, "message": self.message, "field": self.field}}


class TryLater(Refusal):
    """A refusal that ends by itself."""

    def __init__(self, code: str, message: str, status: int, seconds: int):
        super().__init__(code, f"{message} Try again in {seconds} s.", status=status)
        self.seconds = seconds
