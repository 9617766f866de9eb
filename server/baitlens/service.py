"""What the API's routes and the web pages share in one worker."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from flask import current_app

if TYPE_CHECKING:
    from baitlens.api.lanes import Lane
    from baitlens.api.metrics import Metrics
    from baitlens.checker import Checker
    from baitlens.settings import Settings


@dataclass(frozen=True)
class Service:
    settings: "Settings"
    checker: "Checker"
    metrics: "Metrics"
    small: "Lane"
    large: "Lane"


def service() -> Service:
    found: Service = current_app.extensions["baitlens"]
    return found
