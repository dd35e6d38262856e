"""The two readers' networks."""

import torch
from torch import nn

from tools.train.classes import CHARACTERS, MARKS, SHAPES, TURNS, parts

CELL_FEATURES = 192
LINE_FEATURES = 160

Pair = int | tuple[int, int]


def _block(
    inputs: int, outputs: int, kernel: Pair = 3, stride: Pair = 1, padding: Pair = 1, dilation: Pair = 1
) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class CellNetwork(nn.Module):
    """N x 1 x 32 x 32 ink in; logits for the shape, its mark and its turn out, with the features behind them."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            _block(1, 32, 6, 2, 2),
            _block(32, 32),
            _block(32, 64, stride=2),
            _block(64, 64),
            _block(64, 96, stride=2),
            _block(96, 96),
            nn.Flatten(),
            nn.Linear(96 * 4 * 4, CELL_FEATURES, bias=False),
            nn.BatchNorm1d(CELL_FEATURES),
            nn.ReLU(),
        )
        self.shape = nn.Linear(CELL_FEATURES, len(SHAPES))
        self.mark = nn.Linear(CELL_FEATURES, len(MARKS))
        self.turn = nn.Linear(CELL_FEATURES, TURNS)

    def forward(self, ink: torch.Tensor) -> tuple[torch.Tensor, ...]:
        features = self.trunk(ink)
        return self.shape(features), self.mark(features), self.turn(features), features


class LineNetwork(nn.Module):
    """N x 1 x 32 x W ink in; N x W/4 x characters logits out, for CTC."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            _block(1, 16, 4, 2),
            _block(16, 40, stride=2),
            _block(40, 64, stride=(2, 1)),
            _block(64, 64),
            _block(64, LINE_FEATURES, (4, 1), padding=0),
        )
        self.context = nn.ModuleList(
            _block(LINE_FEATURES, LINE_FEATURES, (1, 3), padding=(0, reach), dilation=(1, reach)) for reach in (1, 2, 3)
        )
        # A letter's weights are those of its shape plus those of its mark, so a rare pair learns from common ones.
        split = [parts(character) if character else ("", "") for character in CHARACTERS]
        pieces = list(dict.fromkeys(f"{side}{piece}" for pair in split for side, piece in enumerate(pair)))
        made_of = [[f"0{shape}" == piece or f"1{mark}" == piece for shape, mark in split] for piece in pieces]
        self.register_buffer("made_of", torch.tensor(made_of, dtype=torch.float32))
        self.pieces = nn.Parameter(0.03 * torch.randn(LINE_FEATURES, len(pieces)))
        self.bias = nn.Parameter(torch.tensor([0.0 if character else 5.0 for character in CHARACTERS]))

    def forward(self, ink: torch.Tensor) -> torch.Tensor:
        features = self.trunk(ink)
        for block in self.context:
            features = features + block(features)
        return features[:, :, 0].transpose(1, 2) @ (self.pieces @ self.made_of) + self.bias
