"""Runs the app under gunicorn, or on Windows under Waitress."""

import errno
import socket
import sys

from flask import Flask

from baitlens import memory
from baitlens.api import create_app
from baitlens.api.lanes import THREADS
from baitlens.cache import open_cache
from baitlens.errors import SetupError
from baitlens.model_store import ModelStore
from baitlens.settings import Settings

# Long enough for the largest request: a thousand articles.
_SECONDS_TO_FINISH = 600
_GUNICORN_BOOT_ERROR = 3


def app_or_exit(settings: Settings | None = None) -> Flask:
    """The app for a gunicorn worker. A wrong setting stops the server without a traceback."""
    memory.share_one_heap()
    try:
        app = create_app(settings)
    except SetupError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(_GUNICORN_BOOT_ERROR)
    memory.give_back()
    return app


def check_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "is in use. Stop the program that holds it, or choose another with --port"
            raise SetupError(f"Port {port} {cause}.") from None
        message = f"Cannot listen on {host}, port {port}. Check --host and --port: {error}."
        raise SetupError(message) from None


def run(settings: Settings, host: str, port: int, workers: int) -> None:
    # What would fail in every worker fails here first, once.
    ModelStore(settings)
    open_cache(settings)
    check_port(host, port)
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    if sys.platform == "win32":
        run_waitress(settings, address)
    else:
        _run_gunicorn(settings, address, workers)


def run_waitress(settings: Settings, address: str) -> None:
    import waitress

    app = create_app(settings)
    print(f"Listening at: http://{address}", file=sys.stderr)
    # By default Waitress drops forwarding headers, and a proxy's requests would look local.
    waitress.serve(app, listen=address, threads=THREADS, clear_untrusted_proxy_headers=False)


def _run_gunicorn(settings: Settings, address: str, workers: int) -> None:
    from gunicorn.app.base import BaseApplication

    class Server(BaseApplication):
        def load_config(self) -> None:
            self.cfg.set("bind", address)
            self.cfg.set("workers", workers)
            # One idle browser connection would stall a sync worker.
            self.cfg.set("worker_class", "gthread")
            self.cfg.set("threads", THREADS)
            self.cfg.set("graceful_timeout", _SECONDS_TO_FINISH)
            self.cfg.set("control_socket_disable", True)

        def load(self) -> Flask:
            # Runs in each worker: a model loaded before the fork would lose its threads.
            return app_or_exit(settings)

    Server().run()
