"""Train the built-in cell reader, and report its accuracy on font families that it never saw."""

import argparse
import multiprocessing
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn.functional import cross_entropy

from sopaletras.ocr import crops
from sopaletras.ocr.classes import BLANK, JUNK, KIND_SPANS, TURN_COUNT, TURNED_SHARE
from tools.train.fonts import Face, load_faces
from tools.train.network import CellNetwork
from tools.train.sheets import draw_sheet

BATCH = 256
SHEETS_PER_CHUNK = 500
TEST_CHUNKS = 4
INK_LEVELS = 84  # crops are stored as int8, with this many levels between paper and ink
IGNORED = -100
STEPS_PER_SAVE = 1000  # so that an interrupted run still leaves a network
STYLE_WEIGHTS = {"400-normal": 4.0, "700-normal": 2.5, "300-normal": 1.0, "900-normal": 0.7, "400-italic": 0.4}

_faces: list[Face] = []  # filled before the workers fork, so that they share it


def _draw_chunk(job: tuple[int, int, bool]) -> tuple[np.ndarray, np.ndarray]:
    seed, chunk, held_out = job
    rng = np.random.default_rng([seed, chunk, held_out])
    faces = [face for face in _faces if face.held_out == held_out]
    weights = np.array([STYLE_WEIGHTS[face.style] for face in faces])
    sheets = [draw_sheet(faces[i], rng) for i in rng.choice(len(faces), SHEETS_PER_CHUNK, p=weights / weights.sum())]
    ink, labels = map(np.concatenate, zip(*sheets, strict=True))
    return np.round(ink * INK_LEVELS).astype(np.int8), labels


def draw_crops(seed: int, chunks: int, held_out: bool) -> tuple[np.ndarray, np.ndarray]:
    with multiprocessing.get_context("fork").Pool() as pool:
        drawn = pool.map(_draw_chunk, [(seed, chunk, held_out) for chunk in range(chunks)], 1)
    return np.concatenate([ink for ink, _ in drawn]), np.concatenate([labels for _, labels in drawn])


def _as_input(ink: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(ink[:, None].astype(np.float32) / INK_LEVELS)


def _batch(ink: np.ndarray, labels: np.ndarray, rng: np.random.Generator) -> tuple[torch.Tensor, torch.Tensor]:
    """Turn some crops. Their label is the turn that sets them upright again, and no letter."""
    turns = np.where(rng.random(len(ink)) < TURNED_SHARE, rng.integers(1, TURN_COUNT, len(ink)), 0)
    for turn in range(1, TURN_COUNT):
        undone = turn if turn >= 4 else -turn % 4
        ink[turns == turn] = crops.turned(ink[turns == turn], undone, (1, 2))
    targets = np.column_stack([labels, turns])
    targets[(turns > 0) & ~np.isin(labels[:, 0], (BLANK, JUNK)), :2] = IGNORED
    return _as_input(ink), torch.from_numpy(targets)


def export(network: CellNetwork, out: Path) -> None:
    names = ["shape", "mark", "turn", "features"]
    axes = {name: {0: "cells"} for name in ["ink", *names]}
    example = (torch.zeros(2, 1, 32, 32),)
    partial = out.with_suffix(".partial")
    torch.onnx.export(
        network, example, partial, input_names=["ink"], output_names=names, dynamic_axes=axes, dynamo=False
    )
    partial.replace(out)


def train(ink: np.ndarray, labels: np.ndarray, epochs: int, seed: int, out: Path) -> CellNetwork:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    network = CellNetwork().to(memory_format=torch.channels_last)
    order = np.concatenate([rng.permutation(len(ink)) for _ in range(epochs)])
    steps = len(order) // BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.1)
    has_bfloat16 = torch.cpu._is_avx512_bf16_supported()  # it halves the time
    started, running = time.monotonic(), 0.0
    for step in range(steps):
        chosen = order[step * BATCH : (step + 1) * BATCH]
        inputs, targets = _batch(ink[chosen], labels[chosen], rng)
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16):
            outputs = network(inputs.contiguous(memory_format=torch.channels_last))
        shape, mark, turn = (output.float() for output in outputs[:3])
        loss = cross_entropy(shape, targets[:, 0]) + cross_entropy(mark, targets[:, 1])
        loss = loss + 0.5 * cross_entropy(turn, targets[:, 2])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        running += 0.02 * (loss.item() - running)
        if step % STEPS_PER_SAVE == 0 or step == steps - 1:
            export(network, out)
            print(f"step {step} of {steps}: loss {running:.3f} after {time.monotonic() - started:.0f} s", flush=True)
    return network.eval()


def report(network: CellNetwork, ink: np.ndarray, labels: np.ndarray) -> None:
    """Accuracy of single crops, given the kind of grid, as the product first settles that."""
    with torch.no_grad():
        outputs = [network(_as_input(part)) for part in np.array_split(ink, len(ink) // BATCH)]
    shape, mark = (torch.cat([output[head] for output in outputs]).numpy() for head in (0, 1))
    for name, (first, last) in zip(("upper case", "lower case", "digits"), KIND_SPANS, strict=True):
        ours = (labels[:, 0] >= first) & (labels[:, 0] < last)
        right = shape[ours, first:last].argmax(1) + first == labels[ours, 0]
        marked = right & (mark[ours].argmax(1) == labels[ours, 1])
        print(f"{name}: {right.mean():.2%} of {ours.sum()} crops, {marked.mean():.2%} with the accent")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, default=Path("build/fonts"), help="where the fonts are fetched to")
    parser.add_argument("--out", type=Path, default=Path(crops.__file__).with_name("cells.onnx"))
    parser.add_argument("--chunks", type=int, default=200, help="of 12,500 crops each")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    cv2.setNumThreads(0)
    torch.set_num_threads(1)  # so that the seed alone fixes the weights
    _faces.extend(load_faces(args.fonts))
    for held_out, name in ((False, "training"), (True, "held out")):
        print(f"{name}: {len({face.family for face in _faces if face.held_out == held_out})} families", flush=True)
    test = draw_crops(args.seed, TEST_CHUNKS, held_out=True)
    network = train(*draw_crops(args.seed, args.chunks, held_out=False), args.epochs, args.seed, args.out)
    report(network, *test)


if __name__ == "__main__":
    main()
