"""Runs the app under gunicorn."""

from flask import Flask
from gunicorn.app.base import BaseApplication

from baitlens.api import create_app
from baitlens.settings import Settings


def run(settings: Settings, host: str, port: int, workers: int) -> None:
    class Server(BaseApplication):
        def load_config(self) -> None:
            self.cfg.set("bind", f"[{host}]:{port}" if ":" in host else f"{host}:{port}")
            self.cfg.set("workers", workers)
            # One idle browser connection would stall a sync worker.
            self.cfg.set("worker_class", "gthread")
            self.cfg.set("threads", 8)

        def load(self) -> Flask:
            # Runs in each worker: a model loaded before the fork would lose its threads.
            return create_app(settings)

    Server().run()
