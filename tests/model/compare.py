"""Compares candidate image models by retrieval and time. See docs/model.md."""

import argparse
import time
from pathlib import Path

import numpy as np
import timm
import torch
from PIL import Image, ImageFile
from torch.nn.functional import normalize
from transformers import AutoModel, SiglipVisionModel

ImageFile.LOAD_TRUNCATED_IMAGES = True
IMAGENET = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
PER_CLASS = 30


def dinov2(name):
    model = AutoModel.from_pretrained(name).eval().bfloat16()

    def embed(pixels):
        tokens = model(pixels).last_hidden_state.float()
        return normalize(tokens[:, 0]) + normalize(tokens[:, 1:].mean(1)) / 2

    return embed, 196, IMAGENET


def siglip(name):
    model = SiglipVisionModel.from_pretrained(name).eval().bfloat16()
    return lambda pixels: model(pixels).pooler_output, 224, ((0.5,) * 3,) * 2


def resnet(name):
    model = timm.create_model(f"hf-hub:{name}", pretrained=True, num_classes=0)
    return model.eval().bfloat16().to(memory_format=torch.channels_last), 224, IMAGENET


def load(file, side, mean, deviation):
    picture = Image.open(file).convert("RGB")
    picture.thumbnail((256, 256))
    pixels = np.asarray(picture.resize((side, side), Image.BICUBIC))
    return torch.tensor((pixels / 255 - mean) / deviation).float().permute(2, 0, 1)


def measure(embed, side, statistics, classes):
    """P20 by cosine, with every picture as the query and on top, and CPU ms a picture."""
    vectors, labels, seconds = [], [], 0
    for label, folder in enumerate(classes):
        for file in sorted(folder.iterdir())[:PER_CLASS]:
            pixels = load(file, side, *statistics)[None]
            start = time.process_time()
            with torch.no_grad():
                vectors.append(embed(pixels.bfloat16()).float())
            seconds += time.process_time() - start
            labels.append(label)
    vectors, labels = torch.cat(vectors), torch.tensor(labels)
    vectors = normalize(vectors - vectors.mean(0))
    nearest = (vectors @ vectors.T).topk(20).indices
    return (labels[nearest] == labels[:, None]).float().mean(), 1000 * seconds / len(labels)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds caltech-25 and corel-10k")
    data = parser.parse_args().data
    torch.set_num_threads(1)
    for make, name in (
        (resnet, "timm/resnet18.a1_in1k"),
        (resnet, "timm/resnet50.a1_in1k"),
        (dinov2, "facebook/dinov2-small"),
        (siglip, "google/siglip-base-patch16-224"),
    ):
        model = make(name)
        for data_set, step in (("caltech-25", 1), ("corel-10k", 5)):
            classes = sorted(path for path in (data / data_set).iterdir() if path.is_dir())
            precision, milliseconds = measure(*model, classes[::step])
            print(f"{name} on {data_set}: P20 {precision:.3f}, {milliseconds:.0f} ms", flush=True)


if __name__ == "__main__":
    main()
