"""Finds each model: in `BAITLENS_MODELS`, then in the package. Users' own lie in their home."""

from pathlib import Path

from baitlens.errors import SetupError
from baitlens.runtime import SHIPPED_MODELS, ModelFolder
from baitlens.settings import Settings
from baitlens.title_encoder import TitleEncoder, encoder_version

# In the order of training: mismatch, engagement and accounts use the clickbait model's encoder.
MODELS = ("clickbait", "mismatch", "engagement", "manipulation", "topics", "accounts")
OWN_PREFIX = "subreddits-"


class ModelStore:
    def __init__(self, settings: Settings) -> None:
        if settings.models and not any(settings.models.glob("*/config.json")):
            raise SetupError("BAITLENS_MODELS must hold model folders, such as clickbait/.")
        self.own_root = settings.home / "models"
        self._roots = [root for root in (settings.models, SHIPPED_MODELS) if root]
        self._threads = settings.threads
        self._encoders: dict[str, TitleEncoder] = {}
        self._folders: dict[Path, ModelFolder] = {}  # kept, so that each is hashed once

    def folder(self, name: str) -> ModelFolder:
        for folder in self._copies(name):
            return folder
        raise SetupError(f"The {name} model is missing. Reinstall Baitlens.")

    def own_subreddits(self) -> ModelFolder | None:
        """The newest model that `baitlens reddit train` put in use."""
        newest = max(self.own_root.glob(f"{OWN_PREFIX}*"), default=None)
        return ModelFolder(newest, self._threads) if newest else None

    def encoder_folder(self, version: str) -> ModelFolder:
        """A user's own model keeps a copy of its encoder, and so outlives an upgrade."""
        folders = self._copies("clickbait")
        if own := self.own_subreddits():
            folders.append(ModelFolder(own.path / "encoder", self._threads))
        for folder in folders:
            if encoder_version(folder) == version:
                return folder
        raise SetupError(f"A model needs title encoder {version}, which is missing.")

    def encoder(self, version: str) -> TitleEncoder:
        """The title encoder that a model was trained on, loaded once for all who share it."""
        if version not in self._encoders:
            self._encoders[version] = TitleEncoder(self.encoder_folder(version))
        return self._encoders[version]

    def _copies(self, name: str) -> list[ModelFolder]:
        paths = [root / name for root in self._roots if (root / name / "config.json").is_file()]
        return [self._folders.setdefault(p, ModelFolder(p, self._threads)) for p in paths]
