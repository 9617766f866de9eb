"""Trains the engagement model on top of the finished title encoder."""

from baitlens.runtime import ModelFolder
from baitlens.title_encoder import TitleEncoder, encoder_version
from model_export.data import Folders
from model_export.engagement import pull, samples, venue


def train(folders: Folders) -> None:
    encoder_folder = ModelFolder(folders.models / "clickbait")
    encoder, folder = TitleEncoder(encoder_folder), folders.models / "engagement"
    venue.train(samples.reddit(folders.rows("engagement/reddit")), encoder, folder)
    venue.train(samples.youtube(folders.rows("engagement/youtube")), encoder, folder)
    venue.train(samples.hackernews(folders.rows("engagement/hackernews")), encoder, folder)
    pull.train(folders, encoder, folder)
    folders.write_config("engagement", {"encoder": encoder_version(encoder_folder)})
