"""Trains the title encoder and sets the clickbait levels."""

from model_export.clickbait import calibrate, export, student
from model_export.data import Folders


def train(folders: Folders) -> None:
    export.export(folders, student.train(folders))
    folders.write_config("clickbait", calibrate.config(folders))
