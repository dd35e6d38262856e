"""The networks of the text detector, the two readers and the pen."""

import torch
from torch import nn
from torch.nn.functional import interpolate, pixel_shuffle

from sopaletras.values.pen import TRACES
from tools.train.classes import CHARACTERS, MARKS, SHAPES, TURNS, parts

CELL_FEATURES = 192
LINE_FEATURES = 160
LINE_REACHES = (1, 2, 3, 5, 1)  # in steps along the line, of each layer of context

Pair = int | tuple[int, int]


def _block(
    inputs: int,
    outputs: int,
    kernel: Pair = 3,
    stride: Pair = 1,
    padding: Pair = 1,
    dilation: Pair = 1,
) -> nn.Sequential:
    convolution = nn.Conv2d(
        inputs, outputs, kernel, stride, padding, dilation, bias=False
    )
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class CellNetwork(nn.Module):
    """N x 1 x 32 x 32 ink in; logits for the shape, its mark and its turn out, with the
    features behind them.
    """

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
        )
        self.detail = _block(64, 64)
        self.columns = _block(64, LINE_FEATURES, (4, 1), padding=0)
        self.context = nn.ModuleList(
            _block(
                LINE_FEATURES,
                LINE_FEATURES,
                (1, 3),
                padding=(0, reach),
                dilation=(1, reach),
            )
            for reach in LINE_REACHES
        )
        # A letter's weights are those of its shape plus those of its mark, so a rare
        # pair learns from common ones.
        split = [
            parts(character) if character else ("", "") for character in CHARACTERS
        ]
        pieces = list(
            dict.fromkeys(
                f"{side}{piece}" for pair in split for side, piece in enumerate(pair)
            )
        )
        made_of = [
            [f"0{shape}" == piece or f"1{mark}" == piece for shape, mark in split]
            for piece in pieces
        ]
        self.register_buffer("made_of", torch.tensor(made_of, dtype=torch.float32))
        self.pieces = nn.Parameter(0.03 * torch.randn(LINE_FEATURES, len(pieces)))
        self.bias = nn.Parameter(
            torch.tensor([0.0 if character else 5.0 for character in CHARACTERS])
        )

    def forward(self, ink: torch.Tensor) -> torch.Tensor:
        features = self.trunk(ink)
        features = self.columns(features + self.detail(features))
        for block in self.context:
            features = features + block(features)
        return (
            features[:, :, 0].transpose(1, 2) @ (self.pieces @ self.made_of) + self.bias
        )


class DetectorNetwork(nn.Module):
    """N x 1 x H x W grey levels in, with H and W multiples of 16.

    Out come the logits of the lines' middles, at half that size, and four traits of
    each line, at a quarter.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _block(1, 16, 4, 2), _block(16, 24, stride=2), _block(24, 24)
        )
        self.middle = nn.Sequential(_block(24, 48, stride=2), _block(48, 48))
        self.coarse = nn.Sequential(
            _block(48, 64, stride=2),
            _block(64, 64),
            _block(64, 64, padding=2, dilation=2),
            _block(64, 48, 1, 1, 0),
        )
        self.to_middle = nn.Sequential(_block(48, 32), _block(32, 24, 1, 1, 0))
        self.to_fine = _block(24, 24)
        self.head = nn.Conv2d(24, 8, 1)
        self.head.bias.data = torch.tensor([-2.0] * 4 + [2.5, -0.2, -1, -2])

    def forward(self, grey: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        fine = self.fine(grey / 128 - 1)
        middle = self.middle(fine)
        middle = self.to_middle(
            middle + interpolate(self.coarse(middle), scale_factor=2)
        )
        maps = self.head(self.to_fine(fine + interpolate(middle, scale_factor=2)))
        return pixel_shuffle(maps[:, :4], 2), maps[:, 4:]


class PenNetwork(nn.Module):
    """N x 3 x H x W ink in, at 16 pixels a cell, with a margin of one cell.

    Out come logits of each cell's traces.
    """

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            _block(3, 16, 4, 2),
            _block(16, 32, 4, 2),
            _block(32, 32),
            _block(32, 48, 4, 2),
            _block(48, 48),
            _block(48, 80, 4, 2),
        )
        self.context = nn.ModuleList(_block(80, 80) for _ in range(3))
        self.head = nn.Conv2d(80, len(TRACES), 3)
        self.head.bias.data -= 3

    def forward(self, ink: torch.Tensor) -> torch.Tensor:
        features = self.trunk(ink)
        for block in self.context:
            features = features + block(features)
        return self.head(features)
