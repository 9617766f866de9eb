"""The signals, in the order in which they are shown."""

from baitlens.signals.base import Signal
from baitlens.signals.clickbait import Clickbait
from baitlens.signals.engagement import Engagement
from baitlens.signals.manipulation import Manipulation
from baitlens.signals.mismatch import Mismatch

SIGNALS: dict[str, type[Signal]] = {
    signal.name: signal for signal in (Clickbait, Mismatch, Manipulation, Engagement)
}
