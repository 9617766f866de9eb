"""The app for `gunicorn wsgi:app`."""

import shutil
from pathlib import Path

from baitlens.api.server import app_or_exit

# Importing this file leaves a __pycache__ here, and Chrome will not load a folder that has one.
shutil.rmtree(Path(__file__).parent / "__pycache__", ignore_errors=True)

app = app_or_exit()
