"""Train one of the product's networks from a seed, and write it with its manifest."""

import argparse
from pathlib import Path

import cv2
import torch

PACKAGE = Path("pipeline/sopaletras")
DEFAULTS = {"cells": ("ocr/cells.onnx", 17_000), "lines": ("ocr/lines.onnx", 19_000)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=DEFAULTS)
    parser.add_argument("--out", type=Path, help="default: the file that the product ships")
    parser.add_argument("--steps", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="a reader to go on from")
    parser.add_argument("--rate", type=float, default=2.5e-3, help="the highest learning rate")
    args = parser.parse_args()
    cv2.setNumThreads(0)
    torch.set_num_threads(1)  # so that the seed alone fixes the weights
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    out, steps = args.out or PACKAGE / DEFAULTS[args.network][0], args.steps or DEFAULTS[args.network][1]
    if args.network == "cells":
        from tools.train import cells

        cells.train(out, steps, args.seed, args.rate, args.start)
    else:
        from tools.train import lines

        lines.train(out, steps, args.seed, args.rate, args.start)


if __name__ == "__main__":
    main()
