"""Draws the plots of docs/papers.md from `akin-cli experiment selection --json`, given on stdin."""

import json
import sys
from pathlib import Path

import matplotlib.pyplot as plt

SETS = {
    "thirteen": "The paper's 13 features",
    "colour": "Its 9 colour histograms",
    "search": "The 15 families of search",
}
CLASSES = (("", "all 100 classes"), ("_unseen", "the 90 unseen classes"))


def draw_bars(axes, rows, name, figure):
    for offset, (suffix, label) in zip((-0.2, 0.2), CLASSES):
        places = [place + offset for place in range(len(rows))]
        axes.barh(places, [row[figure + suffix] for row in rows], 0.4, label=label)
    axes.set_yticks(range(len(rows)), [row[name] for row in rows])
    axes.invert_yaxis()


def draw_criteria(axes, rows):
    draw_bars(axes, rows, "criterion", "pv")
    axes.set_xlabel("PV")


def draw_best_features(axes, rows):
    counts = [row["count"] for row in rows]
    for colour, (suffix, label) in zip(("C0", "C1"), CLASSES):
        for order, style in (("vote", "-o"), ("mmd", "--")):
            precisions = [row[f"by_{order}{suffix}"] for row in rows]
            axes.plot(counts, precisions, colour + style, markersize=3, label=f"{order}, {label}")
    axes.set(xlabel="Number of features", ylabel="Precision at 36", xticks=counts[::2])


def draw_weights(axes, rows):
    draw_bars(axes, rows, "weights", "precision")
    axes.set_xlabel("Precision at 36")


def main():
    tables = json.load(sys.stdin)
    folder = Path(__file__).parents[2] / "docs/images"
    for table, draw in (
        ("criteria", draw_criteria),
        ("best_features", draw_best_features),
        ("weights", draw_weights),
    ):
        figure, panels = plt.subplots(1, len(SETS), figsize=(10, 3.3), layout="constrained")
        for axes, (key, title) in zip(panels, SETS.items()):
            draw(axes, [row for row in tables[table] if row["set"] == key])
            axes.set_title(title, fontsize=10)
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
        figure.savefig(folder / f"{table.replace('_', '-')}.png", dpi=90)


if __name__ == "__main__":
    main()
