import pytest


@pytest.fixture
def ask(checker):
    def one(signal, title, **fields):
        return checker.check([{"title": title, **fields}], [signal], explain=True)["results"][0][
            signal
        ]

    return one
