"""Two baselines for mismatch: word overlap, and Doc2Vec similarity. Higher means less alike."""

from collections.abc import Sequence

from gensim.models.doc2vec import Doc2Vec, TaggedDocument
from gensim.parsing.preprocessing import preprocess_string
from gensim.utils import simple_preprocess

from model_export.data import Row


def missing_words(row: Row) -> float:
    """The share of the title's stems that the body lacks."""
    title = set(preprocess_string(row["title"]))
    return len(title - set(preprocess_string(row["body"]))) / max(len(title), 1)


class Doc2VecDistance:
    def __init__(self, articles: Sequence[Row]) -> None:
        documents = [
            TaggedDocument(simple_preprocess(f"{row['title']} {row['body'][:2_500]}"), [number])
            for number, row in enumerate(articles)
        ]
        self._model = Doc2Vec(documents, dm=0, vector_size=100, epochs=10, workers=1, seed=0)

    def __call__(self, row: Row) -> float:
        title, body = simple_preprocess(row["title"]), simple_preprocess(row["body"][:2_500])
        return 1 - float(self._model.similarity_unseen_docs(title, body))
