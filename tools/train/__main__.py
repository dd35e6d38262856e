"""Train one of the product's networks from a seed, and write it with its manifest."""

import argparse
from pathlib import Path

import cv2
import torch

from tools.train import cells, detector, lines, pen
from tools.train.quantising import quantise

PACKAGE, TRAINED = Path("pipeline/sopaletras"), Path("build/cells.onnx")
SHIPPED = {
    "cells": "ocr/cells.onnx",
    "lines": "ocr/lines.onnx",
    "detector": "text/detector.onnx",
    "pen": "pen/pen.onnx",
}
STEPS = {"cells": 50_000, "lines": 50_000, "detector": 16_000, "pen": 9_000}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=STEPS)
    parser.add_argument("--out", type=Path, help="default: the file that the product ships")
    parser.add_argument("--steps", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="a network to go on from")
    parser.add_argument("--rate", type=float, default=2.5e-3, help="the highest learning rate")
    args = parser.parse_args()
    cv2.setNumThreads(0)
    torch.set_num_threads(1)  # so that the seed alone fixes the weights
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    out, steps = args.out or PACKAGE / SHIPPED[args.network], args.steps or STEPS[args.network]
    if args.network != "cells":
        trainer = {"detector": detector, "lines": lines, "pen": pen}[args.network]
        trainer.train(out, steps, args.seed, args.rate, args.start)
    else:
        TRAINED.parent.mkdir(exist_ok=True)
        cells.train(TRAINED, steps, args.seed, args.rate, args.start)
        quantise(TRAINED, out, cells.examples(args.seed))


if __name__ == "__main__":
    main()
