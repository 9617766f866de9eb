"""Finds each model: in `BAITLENS_MODELS`, then among the user's own, then in the package."""

from collections.abc import Iterator

from baitlens.errors import SetupError
from baitlens.runtime import SHIPPED_MODELS, ModelFolder
from baitlens.settings import Settings
from baitlens.title_encoder import TitleEncoder, encoder_version


class ModelStore:
    def __init__(self, settings: Settings) -> None:
        roots = [settings.models, settings.home / "models", SHIPPED_MODELS]
        self._roots = [root for root in roots if root]
        self._threads = settings.threads
        self._encoders: dict[str, TitleEncoder] = {}

    def folder(self, name: str) -> ModelFolder:
        for folder in self._copies(name):
            return folder
        raise SetupError(f"The {name} model is missing. Reinstall Baitlens.")

    def encoder(self, version: str) -> TitleEncoder:
        """The title encoder that a model was trained on, loaded once for all who share it.

        A retrained engagement model keeps a copy of its encoder, so it outlives an upgrade.
        """
        if version not in self._encoders:
            for folder in (*self._copies("clickbait"), *self._copies("engagement/encoder")):
                if encoder_version(folder) == version:
                    self._encoders[version] = TitleEncoder(folder)
                    break
            else:
                raise SetupError(f"A model needs title encoder {version}, which is missing.")
        return self._encoders[version]

    def _copies(self, name: str) -> Iterator[ModelFolder]:
        for root in self._roots:
            if (root / name / "config.json").is_file():
                yield ModelFolder(root / name, self._threads)
