"""The usual recipe of public solvers: the largest contour, equal cells, and Tesseract
once a cell.
"""

import os
import sys

import cv2
import numpy as np
import pytesseract

CELL = 48  # pixels
INSET = 5  # pixels cut from each side of a cell, to lose its rules
CONFIG = "--psm 10 -c tessedit_char_whitelist=ABCDEFGHIJKLMNOPQRSTUVWXYZ"
os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its fastest setting


def cut_cells(pixels: np.ndarray, rows: int, columns: int) -> list[list[np.ndarray]]:
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    ink = cv2.adaptiveThreshold(
        cv2.GaussianBlur(grey, (5, 5), 0),
        255,
        cv2.ADAPTIVE_THRESH_MEAN_C,
        cv2.THRESH_BINARY_INV,
        31,
        12,
    )
    contours = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    largest = max(contours, key=cv2.contourArea, default=np.zeros((1, 1, 2)))[:, 0]
    sums, differences = largest.sum(1), largest[:, 0] - largest[:, 1]
    corners = largest[
        [sums.argmin(), differences.argmax(), sums.argmax(), differences.argmin()]
    ]
    size = (columns * CELL, rows * CELL)
    matrix = cv2.getPerspectiveTransform(
        np.float32(corners), np.float32([(0, 0), (size[0], 0), size, (0, size[1])])
    )
    flat = cv2.warpPerspective(grey, matrix, size)
    return [
        [cell[INSET:-INSET, INSET:-INSET] for cell in np.hsplit(row, columns)]
        for row in np.vsplit(flat, rows)
    ]


def read_cell(cell: np.ndarray) -> str:
    clean = cv2.threshold(cell, 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU)[1]
    return (
        pytesseract.image_to_string(
            np.pad(clean, 8, constant_values=255), config=CONFIG
        ).strip()[:1]
        or "I"
    )


if __name__ == "__main__":
    photo = cv2.cvtColor(cv2.imread(sys.argv[1]), cv2.COLOR_BGR2RGB)
    for line in cut_cells(photo, int(sys.argv[2]), int(sys.argv[3])):
        print("".join(map(read_cell, line)))
