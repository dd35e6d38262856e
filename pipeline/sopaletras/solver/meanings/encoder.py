"""A sentence encoder of the BERT kind, run with NumPy."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer

from sopaletras.runtime.networks import softmax

MAX_TOKENS = 96
# Most of the file; only the rows that a text needs are read.
WORD_TABLE = "embeddings.word_embeddings.weight"


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._config = json.loads((folder / "config.json").read_text("utf-8"))
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        file = safe_open(str(folder / "model.safetensors"), "numpy")
        self._words = file.get_slice(WORD_TABLE)
        self._weights = {
            name: file.get_tensor(name)
            for name in file.keys()  # noqa: SIM118
            if name != WORD_TABLE
        }

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text: the mean of its tokens'."""
        by_length = defaultdict(list)
        for at, text in enumerate(texts):
            encoding = self._tokenizer.encode(text)
            masked = zip(encoding.ids, encoding.attention_mask, strict=True)
            tokens = [token for token, is_real in masked if is_real]
            by_length[min(len(tokens), MAX_TOKENS)].append((at, tokens[:MAX_TOKENS]))
        vectors = np.zeros((len(texts), self._config["hidden_size"]), np.float32)
        for group in by_length.values():
            vectors[[at for at, _ in group]] = self._forward(
                [tokens for _, tokens in group]
            ).mean(1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _forward(self, tokens: list[list[int]]) -> np.ndarray:
        """Texts x tokens x features, for texts of one length."""
        rows = [[self._words[token : token + 1][0] for token in own] for own in tokens]
        state = np.array(rows, np.float32)
        state += self._weights["embeddings.position_embeddings.weight"][
            : state.shape[1]
        ]
        token_type = self._weights["embeddings.token_type_embeddings.weight"][0]
        state = self._normalised(state + token_type, "embeddings")
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            attention = self._attention(state, f"{layer}.attention.self")
            attended = self._dense(attention, f"{layer}.attention.output.dense")
            state = self._normalised(state + attended, f"{layer}.attention.output")
            inner = _gelu(self._dense(state, f"{layer}.intermediate.dense"))
            state = self._normalised(
                state + self._dense(inner, f"{layer}.output.dense"), f"{layer}.output"
            )
        return state

    def _attention(self, state: np.ndarray, name: str) -> np.ndarray:
        shape = (*state.shape[:2], self._config["num_attention_heads"], -1)
        parts = (
            self._dense(state, f"{name}.{part}") for part in ("query", "key", "value")
        )
        query, key, value = (part.reshape(shape).swapaxes(1, 2) for part in parts)
        weights = softmax(
            query @ key.swapaxes(2, 3) / np.float32(query.shape[3] ** 0.5)
        )
        return (weights @ value).swapaxes(1, 2).reshape(state.shape)

    def _dense(self, state: np.ndarray, name: str) -> np.ndarray:
        rows = state.reshape(-1, state.shape[2]) @ self._weights[f"{name}.weight"].T
        return rows.reshape(*state.shape[:2], -1) + self._weights[f"{name}.bias"]

    def _normalised(self, state: np.ndarray, name: str) -> np.ndarray:
        spread = np.sqrt(
            state.var(2, keepdims=True) + np.float32(self._config["layer_norm_eps"])
        )
        standard = (state - state.mean(2, keepdims=True)) / spread
        scaled = standard * self._weights[f"{name}.LayerNorm.weight"]
        return scaled + self._weights[f"{name}.LayerNorm.bias"]


def _gelu(values: np.ndarray) -> np.ndarray:
    gate = np.tanh(0.7978846 * values * (1 + 0.044715 * values * values))
    return 0.5 * values * (1 + gate)
