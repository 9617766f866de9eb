"""The web door: pages that call the API, with nothing loaded from elsewhere."""

from flask import Flask

from baitlens.web import labelling, outlets, pages, reference, sign_in, upload


def install(app: Flask) -> None:
    for part in (labelling, outlets, pages, reference, sign_in, upload):
        app.register_blueprint(part.blueprint)
