"""Trains the mismatch model's two encoders and what lies on top of them."""

from model_export.data import Folders
from model_export.mismatch import calibrate, entailment, export, siamese


def train(folders: Folders) -> None:
    siamese.train(folders)
    export.export(folders, entailment.train(folders))
    unrelated = calibrate.fit_relatedness(folders)
    folders.write_config("mismatch", {"unrelated": unrelated, **calibrate.fit_score(folders)})
