"""The sequence model: a GRU over an account's posts, oldest first, joined with its profile."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.decomposition import PCA
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from baitlens.accounts.features import EMBEDDING_WIDTH, POST_WIDTH, PROFILE_FIELDS, Features
from model_export.accounts.examples import Example
from model_export.networks.graph import FLOAT, Graph
from model_export.networks.training import array

_DIRECTIONS = 48  # of the embedding; with more, so few accounts are learnt by heart
_WIDTH = 24
_EPOCHS = 20
_BATCH = 48
_FEWEST_POSTS = 5


class Network(nn.Module):
    def __init__(self, embeddings: NDArray) -> None:
        super().__init__()
        pca = PCA(_DIRECTIONS, random_state=0).fit(embeddings)
        directions = 0.5 * pca.components_.T / np.sqrt(pca.explained_variance_)
        self.centre, self.directions = torch.tensor(pca.mean_), torch.tensor(directions)
        self.post = nn.Linear(_DIRECTIONS + POST_WIDTH - EMBEDDING_WIDTH, _WIDTH)
        self.gru = nn.GRU(_WIDTH, _WIDTH, batch_first=True)
        self.profile = nn.Linear(2 * len(PROFILE_FIELDS), _WIDTH)
        self.head = nn.Linear(3 * _WIDTH, 1)

    def forward(self, batch: Sequence[Features]) -> Tensor:
        inputs = [each.inputs() for each in batch]
        posts = pad_sequence([torch.from_numpy(each["posts"]) for each in inputs], True)
        lengths = torch.tensor([len(each["posts"]) for each in inputs])[:, None]
        shares = ((torch.arange(posts.shape[1]) < lengths) / lengths)[:, None]
        meaning = (posts[..., :EMBEDDING_WIDTH] - self.centre) @ self.directions
        meaning = functional.dropout(meaning, 0.3, self.training)
        encoded = self.post(torch.cat([meaning, posts[..., EMBEDDING_WIDTH:]], -1)).relu()
        pooled = (shares @ torch.cat([encoded, self.gru(encoded)[0]], -1))[:, 0]
        profile = self.profile(torch.tensor(np.array([each["profile"] for each in inputs]))).relu()
        joined = torch.cat([pooled, profile], -1)
        return self.head(functional.dropout(joined, 0.1, self.training))[:, 0]

    def log_odds(self, batch: Sequence[Features]) -> NDArray:
        return array(self.eval()(batch))

    def write(self, graph: Graph) -> str:
        """Adds the network to a graph with the inputs `posts` and `profile`."""

        def dense(source: str, linear: nn.Linear) -> str:
            return graph.dense(source, array(linear.weight), array(linear.bias))

        def gates(tensor: Tensor) -> NDArray:
            reset, update, new = tensor.chunk(3)  # ONNX orders them otherwise
            return array(torch.cat([update, reset, new]))[None]

        node, gru = graph.node, self.gru
        centred = node(
            "Sub", node("Slice", "posts", [0], [EMBEDDING_WIDTH], [1]), array(self.centre)
        )
        rest = node("Slice", "posts", [EMBEDDING_WIDTH], [POST_WIDTH], [1])
        posts = node("Concat", node("MatMul", centred, array(self.directions)), rest, axis=1)
        encoded = node("Relu", dense(posts, self.post))
        states = node(
            "GRU",
            node("Unsqueeze", encoded, [1]),
            *(gates(gru.weight_ih_l0), gates(gru.weight_hh_l0)),
            np.hstack([gates(gru.bias_ih_l0), gates(gru.bias_hh_l0)]),
            hidden_size=_WIDTH,
            linear_before_reset=1,
        )
        both = node("Concat", encoded, node("Reshape", states, [-1, _WIDTH]), axis=1)
        pooled = node("ReduceMean", both, [0], keepdims=0)
        profile = node("Relu", dense("profile", self.profile))
        return dense(node("Concat", pooled, profile, axis=0), self.head)


def with_posts(features: Features, chosen: Sequence[int]) -> Features:
    rows = list(chosen)
    embeddings, style, counts, bags, profile = features
    return Features(embeddings[rows], style[rows], counts[rows], [bags[i] for i in rows], profile)


def _varied(features: Features, rng: random.Random) -> Features:
    """Hides parts at random, so that the model works without them, and learns nothing from gaps."""
    total, draw = len(features.bags), rng.random()
    if np.isfinite(features.profile).any():
        if draw < 0.15:
            return with_posts(features, [])
        if draw < 0.4:
            features = features._replace(profile=features.profile * np.nan)
        if 0.3 < draw < 0.45:
            features = features._replace(counts=features.counts * np.nan)
    if total > _FEWEST_POSTS and rng.random() < 0.5:
        count = rng.choice([_FEWEST_POSTS, rng.randint(_FEWEST_POSTS, total)])
        start = rng.randint(0, total - count)
        features = with_posts(features, range(start, start + count))
    return features


def fit(examples: Sequence[Example], seed: int) -> Network:
    torch.manual_seed(seed)
    rng = random.Random(seed)
    network = Network(np.vstack([e.features.embeddings[:6] for e in examples if e.features.bags]))
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    steps = _EPOCHS * len(examples) // _BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 1e-2, steps)
    for _ in range(steps):
        batch = rng.sample(examples, _BATCH)
        log_odds = network([_varied(example.features, rng) for example in batch])
        labels = torch.tensor([0.98 if example.is_bot else 0.02 for example in batch])
        functional.binary_cross_entropy_with_logits(log_odds, labels).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return network


def exported(networks: Sequence[Network]) -> bytes:
    graph = Graph()
    graph.input("posts", FLOAT, ["posts", POST_WIDTH])
    graph.input("profile", FLOAT, [2 * len(PROFILE_FIELDS)])
    return graph.serialized(log_odds=graph.node("Mean", *(each.write(graph) for each in networks)))
