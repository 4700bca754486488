"""Checks Akin's embeddings against the publishers' implementation. See docs/model.md."""

import argparse
import io
import json
import subprocess
import sys

import cv2
import numpy as np
import torch
from PIL import Image
from torch.nn.functional import cosine_similarity, normalize
from transformers import AutoImageProcessor, AutoModel, AutoTokenizer

SUBJECT = "facebook/dinov2-small"
WORDS = "google/siglip2-base-patch16-224"
LEAST_COSINE = 0.99
TEXTS = ["cat", "A red bus, in the snow!", "Crème BRÛLÉE at 5 o'clock", "two dogs playing " * 40]


def pixel_values(name, thumbnails, side):
    pictures = [np.asarray(Image.open(io.BytesIO(bytes(jpeg)))) for jpeg in thumbnails]
    squares = [cv2.resize(p, (side, side), interpolation=cv2.INTER_CUBIC) for p in pictures]
    prepare = AutoImageProcessor.from_pretrained(name, do_resize=False, do_center_crop=False)
    return prepare(squares, return_tensors="pt").pixel_values


@torch.no_grad()
def reference(thumbnails):
    dinov2 = AutoModel.from_pretrained(SUBJECT)
    siglip = AutoModel.from_pretrained(WORDS)
    tokens = dinov2(pixel_values(SUBJECT, thumbnails, 252)).last_hidden_state
    tokenise = AutoTokenizer.from_pretrained(WORDS)
    texts = [text.lower().strip() for text in TEXTS]
    ids = tokenise(texts, padding="max_length", max_length=64, truncation=True, return_tensors="pt").input_ids
    return {
        "learned": normalize(tokens[:, 0]) + normalize(tokens[:, 1:].mean(1)) / 2,
        "words": siglip.vision_model(pixel_values(WORDS, thumbnails, 224)).pooler_output,
        "texts": siglip.text_model(ids).pooler_output,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="build/bin/akin-embed")
    parser.add_argument("pictures", nargs="+")
    arguments = parser.parse_args()
    request = json.dumps({"pictures": arguments.pictures, "texts": TEXTS})
    ours = json.loads(subprocess.check_output(arguments.program, input=request, text=True))
    agreed = True
    for key, theirs in reference(ours["thumbnails"]).items():
        least = cosine_similarity(torch.tensor(ours[key]), theirs).min()
        print(f"{key}: least cosine {least:.4f} over {len(theirs)}")
        agreed &= bool(least >= LEAST_COSINE)
    sys.exit(0 if agreed else 1)


if __name__ == "__main__":
    main()
