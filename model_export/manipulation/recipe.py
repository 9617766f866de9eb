"""Trains the manipulation model."""

from model_export.data import Folders
from model_export.manipulation import calibrate, encoder, export


def train(folders: Folders) -> None:
    reader = encoder.train(folders)
    export.export(folders, reader)
    calibrate.fit(folders, reader.head_length.tolist())
