"""The cell reader's network."""

import torch
from torch import nn

from sopaletras.ocr.classes import MARKS, SHAPE_COUNT, TURN_COUNT

FEATURES = 192


def _block(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class CellNetwork(nn.Module):
    """N x 1 x 32 x 32 ink in; logits for the shape, its mark and its turn out, with the features behind them."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            _block(1, 32, 6, 2),
            _block(32, 32),
            _block(32, 64, stride=2),
            _block(64, 64),
            _block(64, 96, stride=2),
            _block(96, 96),
            nn.Flatten(),
            nn.Linear(96 * 4 * 4, FEATURES, bias=False),
            nn.BatchNorm1d(FEATURES),
            nn.ReLU(),
        )
        self.shape = nn.Linear(FEATURES, SHAPE_COUNT)
        self.mark = nn.Linear(FEATURES, len(MARKS))
        self.turn = nn.Linear(FEATURES, TURN_COUNT)

    def forward(self, ink: torch.Tensor) -> tuple[torch.Tensor, ...]:
        features = self.trunk(ink)
        return self.shape(features), self.mark(features), self.turn(features), features
