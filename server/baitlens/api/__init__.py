"""The HTTP door."""

from flask import Flask

from baitlens import web
from baitlens.api import errors, guards, routes
from baitlens.checker import Checker
from baitlens.schema import LARGEST_REQUEST
from baitlens.settings import Settings, load_settings


def create_app(settings: Settings | None = None, checker: Checker | None = None) -> Flask:
    settings = settings or load_settings()
    app = Flask("baitlens", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.extensions["checker"] = checker or Checker(settings)
    errors.install(app)
    guards.install(app, settings)
    app.register_blueprint(routes.blueprint)
    app.register_blueprint(web.blueprint)
    return app
