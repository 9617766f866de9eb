"""The HTTP door."""

from wsgiref.types import WSGIApplication

from flask import Flask
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from baitlens import web
from baitlens.api import access, errors, guards, routes
from baitlens.api.lanes import Lane
from baitlens.api.metrics import Metrics
from baitlens.checker import Checker
from baitlens.schema import LARGEST_REQUEST
from baitlens.service import Service
from baitlens.settings import Settings, load_settings
from baitlens.tokens import TokenStore


def create_app(settings: Settings | None = None, checker: Checker | None = None) -> Flask:
    settings = settings or load_settings()
    checker = checker or Checker(settings)
    tokens = TokenStore(settings.token_folder)
    app = Flask("baitlens", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    metrics = Metrics(app, checker.cache.store)
    small, large = Lane(False, metrics.judged), Lane(True, metrics.judged)
    app.extensions["baitlens"] = Service(settings, checker, metrics, small, large)
    errors.install(app)
    guards.install(app, settings, tokens)
    access.install(app, settings, tokens, checker.cache)
    app.register_blueprint(routes.blueprint)
    web.install(app)
    if settings.path_prefix:
        mounts: dict[str, WSGIApplication] = {settings.path_prefix.rstrip("/"): app.wsgi_app}
        app.wsgi_app = DispatcherMiddleware(app.wsgi_app, mounts)  # type: ignore[method-assign]
    return app
