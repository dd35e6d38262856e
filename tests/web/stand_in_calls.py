"""One use of each OpenCV call and each network. It runs natively, and in the browser."""

import base64
import io

import cv2
import numpy as np

from sopaletras.runtime import networks

RNG = np.random.default_rng(0)
COLOUR = RNG.integers(0, 256, (6, 8, 3), np.uint8).repeat(8, 0).repeat(8, 1)
GREY, OTHER = COLOUR[..., 0].copy(), COLOUR[..., 1].copy()
MASK, KERNEL = (GREY > 150).astype(np.uint8), np.ones((3, 4), np.uint8)
SQUARE = np.float32([[0, 0], [40, 0], [40, 30], [0, 30]])
KITE = np.float32([[5, 2], [70, 8], [45, 41], [-6, 30]])
WARP = np.array([[1, 0.1, 2], [0, 0.9, 3], [0.001, 0, 1]])
Y, X = np.indices(GREY.shape, np.float32)
POINTS = RNG.random((50, 2), np.float32)


def drawn(draw, *arguments):
    draw(picture := COLOUR.copy(), *arguments)
    return picture


def lettered():
    """The browser has another font, so only the letter's middle is compared."""
    ink = np.zeros((64, 64), np.uint8)
    cv2.putText(ink, "H", (10, 50), (255,), cv2.FontFace("sans"), 40, 400)
    return np.argwhere(ink > 128).mean(0)


def as_jpeg():
    encoded = cv2.imencode(".jpg", GREY, [cv2.IMWRITE_JPEG_QUALITY, 95])[1]
    return cv2.imdecode(encoded, cv2.IMREAD_GRAYSCALE)


def nearest():
    index = cv2.flann.Index(POINTS, {"algorithm": 4})
    return index.knnSearch(POINTS[:9] + 0.01, 4, params={"checks": -1})[0]


def through(network, **shapes):
    inputs = {name: RNG.random(own, np.float32) for name, own in shapes.items()}
    if network is networks.ROLES:
        inputs["members"] = RNG.integers(0, 7, (1, 9, 3), np.int64)
    return network.run(**inputs)


def calls():
    """Each gives an array, or several."""
    corners, edge = KITE.astype(np.int32), cv2.BORDER_REPLICATE
    tables = ("spans", "relations", "hypotheses")
    roles = {name: len(networks.ROLES.manifest[name]) for name in tables}
    return {
        "GaussianBlur": cv2.GaussianBlur(GREY, (0, 0), 1.5),
        "LUT": cv2.LUT(GREY, np.arange(256, dtype=np.uint8)[::-1]),
        "absdiff": cv2.absdiff(GREY, OTHER),
        "blur": cv2.blur(GREY, (3, 5)),
        "boundingRect": cv2.boundingRect(corners),
        "boxFilter": cv2.boxFilter(
            MASK, -1, (3, 5), normalize=False, borderType=cv2.BORDER_CONSTANT
        ),
        "calcOpticalFlowFarneback": cv2.calcOpticalFlowFarneback(
            GREY, np.roll(GREY, 1, 0), np.dstack([X, Y]) * 0, 0.5, 1, 15, 3, 5, 1.1, 0
        ),
        "compare": cv2.compare(GREY, OTHER, cv2.CMP_GT),
        "connectedComponentsWithStats": cv2.connectedComponentsWithStats(
            MASK, connectivity=4
        ),
        "contourArea": cv2.contourArea(KITE),
        "convertScaleAbs": cv2.convertScaleAbs(GREY, alpha=0.7, beta=9),
        "convexHull": cv2.convexHull(POINTS).reshape(-1, 2),
        "copyTo": drawn(lambda own: cv2.copyTo(COLOUR[::-1].copy(), MASK, own)),
        "cvtColor": cv2.cvtColor(COLOUR, cv2.COLOR_RGB2GRAY),
        "dilate": cv2.dilate(GREY, KERNEL, anchor=(0, 1)),
        "divide": cv2.divide(GREY, OTHER, scale=50),
        "erode": cv2.erode(GREY, KERNEL, anchor=(1, 0)),
        "fillConvexPoly": drawn(cv2.fillConvexPoly, corners + 9, (1, 2, 3)),
        "fillPoly": drawn(cv2.fillPoly, [4 * corners], (1, 2, 3), cv2.LINE_8, 2),
        "findContours": tuple(
            own.reshape(-1, 2)
            for own in cv2.findContours(
                MASK, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
            )[0]
        ),
        "findHomography": cv2.findHomography(SQUARE, KITE)[0],
        "flann": nearest(),
        "getPerspectiveTransform": cv2.getPerspectiveTransform(SQUARE, KITE),
        "getRotationMatrix2D": cv2.getRotationMatrix2D((3, 4), 30, 2),
        "imdecode imencode": as_jpeg(),
        "integral": cv2.integral(GREY),
        "intersectConvexConvex": cv2.intersectConvexConvex(SQUARE, KITE)[0],
        "max": cv2.max(GREY, OTHER),
        "mean": tuple(cv2.mean(COLOUR, MASK)),
        "medianBlur": cv2.medianBlur(COLOUR, 15),
        "morphologyEx": cv2.morphologyEx(
            GREY, cv2.MORPH_BLACKHAT, np.ones((9, 9), np.uint8)
        ),
        "perspectiveTransform": cv2.perspectiveTransform(KITE[None], WARP),
        "pointPolygonTest": cv2.pointPolygonTest(KITE, (20, 20), True),
        "polylines": drawn(
            cv2.polylines, [corners * 4], True, (1, 2, 3), 3, cv2.LINE_AA, 2
        ),
        "putText FontFace": lettered(),
        "remap": cv2.remap(GREY, X * 1.25, Y - 2.5, cv2.INTER_LINEAR, borderMode=edge),
        "resize": cv2.resize(
            COLOUR, None, fx=0.3, fy=0.6, interpolation=cv2.INTER_AREA
        ),
        "split": tuple(cv2.split(COLOUR)),
        "subtract": cv2.subtract(GREY, OTHER),
        "transform": cv2.transform(COLOUR, WARP / 4),
        "warpPerspective": cv2.warpPerspective(
            GREY,
            WARP,
            (50, 70),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=edge,
        ),
        "cells": through(networks.CELLS, ink=(200, 1, 32, 32)),
        "detector": networks.DETECTOR.run(grey=np.float32(GREY[None, None])),
        "grids": through(networks.GRIDS, features=(1, 48, 9, 11)),
        "lines": through(networks.LINES, ink=(2, 1, 32, 96)),
        "pen": through(networks.PEN, ink=(1, 3, 64, 96)),
        "roles": through(
            networks.ROLES,
            spans=(1, 7, roles["spans"]),
            relations=(1, 7, roles["relations"]),
            hypotheses=(1, 9, roles["hypotheses"]),
        ),
    }


def results():
    """As an archive of arrays, in Base64."""
    arrays = {
        f"{name}/{at}": np.asarray(own, float)
        for name, result in calls().items()
        for at, own in enumerate(
            result if isinstance(result, list | tuple) else [result]
        )
    }
    np.savez(file := io.BytesIO(), **arrays)
    return base64.b64encode(file.getvalue()).decode()
