"""Runs the app under gunicorn."""

import sys

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from baitlens.api import create_app
from baitlens.errors import SetupError
from baitlens.settings import Settings


def run(settings: Settings, host: str, port: int, workers: int) -> None:
    class Server(BaseApplication):
        def load_config(self) -> None:
            self.cfg.set("bind", f"[{host}]:{port}" if ":" in host else f"{host}:{port}")
            self.cfg.set("workers", workers)
            # One idle browser connection would stall a sync worker.
            self.cfg.set("worker_class", "gthread")
            self.cfg.set("threads", 8)
            self.cfg.set("control_socket_disable", True)

        def load(self) -> Flask:
            # Runs in each worker: a model loaded before the fork would lose its threads.
            try:
                return create_app(settings)
            except SetupError as error:
                print(f"Error: {error}", file=sys.stderr)
                sys.exit(Arbiter.WORKER_BOOT_ERROR)

    Server().run()
