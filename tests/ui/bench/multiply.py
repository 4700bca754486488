#!/usr/bin/env python3
"""Makes a large collection for akin-window-bench from a small one. Needs NumPy and xxhash.

Usage: multiply.py COLLECTION TIMES NEW_FOLDER

NEW_FOLDER gets large.akin, and TIMES hard links to a copy of each picture, so that an update finds
nothing to do. The pictures keep their thumbnails, get dates of their own and count as different
photos: each new signature is an old one with a share of a random other mixed in.
"""

import os
import shutil
import sqlite3
import sys
from pathlib import Path

import numpy as np
import xxhash

SIGNATURE_SCALE = 127  # kSignatureScale
SECONDS_APART = 11 * 86400


def repeat_rows(db, table, times, changes, where="1"):
    """Adds times - 1 copies of each row. In `changes`, n is the number of the copy."""
    columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changes.get(column, column) for column in columns)
    db.execute(
        f"WITH RECURSIVE copies(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM copies "
        f"WHERE n + 1 < {times}) INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table} "
        f"WHERE {where}"
    )


def link_files(db, times, span, pictures):
    """Points each copy's directories at real files."""
    directories = db.execute("SELECT id, path FROM directories WHERE id < ?", [span]).fetchall()
    for directory, source in directories:
        folders = [pictures / str(n) / str(directory) for n in range(times)]
        for n, folder in enumerate(folders):
            folder.mkdir(parents=True)
            db.execute(
                "UPDATE directories SET path = ?, volume = 0 WHERE id = ?",
                [bytes(folder) + b"/", directory + n * span],
            )
        files = db.execute("SELECT id, name FROM files WHERE directory = ?", [directory]).fetchall()
        for file, name in files:
            first, *others = [folder / os.fsdecode(name) for folder in folders]
            shutil.copy2(source + name, first)
            for other in others:
                os.link(first, other)
            status = first.stat()
            db.executemany(
                "UPDATE files SET modified = ?, touched = ?, inode = ? WHERE id = ?",
                [(status.st_mtime_ns, status.st_ctime_ns, status.st_ino, file + n * span)
                 for n in range(times)],
            )
    db.execute("UPDATE folders SET path = ?", [bytes(pictures)])


def with_checksum(value):
    """As in core/store/checksum.h."""
    return value + xxhash.xxh3_64_intdigest(value).to_bytes(8, "little")[:4]


def with_head(stored, head):
    value = stored[:-4] if with_checksum(stored[:-4]) == stored else stored
    return with_checksum(head + value[len(head):])


def mix_signatures(db, times, span):
    sizes = dict(db.execute("SELECT segment, height FROM models WHERE name = 'reduction.basis'"))
    old = {}
    for segment, size in sizes.items():
        rows = dict(db.execute("SELECT picture, data FROM signatures WHERE segment = ?", [segment]))
        values = np.array([np.frombuffer(data, np.int8, size) for data in rows.values()], float)
        old[segment] = rows, values
    for n in range(1, times):
        new = []
        for segment, (rows, values) in old.items():
            mixed = values + 0.6 * np.random.default_rng(n).permutation(values)
            mixed *= SIGNATURE_SCALE / np.linalg.norm(mixed, axis=1, keepdims=True).clip(1)
            new += [
                (picture + n * span, segment, with_head(data, head.tobytes()))
                for (picture, data), head in zip(rows.items(), mixed.round().astype(np.int8))
            ]
        db.executemany("INSERT INTO signatures VALUES (?, ?, ?)", sorted(new))


def main(source, times, target):
    target.mkdir()
    db = sqlite3.connect(target / "large.akin")
    sqlite3.connect(source).backup(db)
    db.executescript("PRAGMA synchronous = OFF; DELETE FROM searches; DELETE FROM search_pictures")
    (span,) = db.execute("SELECT max(max(id), (SELECT max(id) FROM files)) + 1 FROM pictures").fetchone()

    def shifted(*columns):
        return {column: f"{column} + n * {span}" for column in columns}

    other = {"fingerprint": "fingerprint + n"}
    repeat_rows(db, "directories", times, shifted("id") | {"path": "n || path"})
    repeat_rows(db, "files", times, shifted("id", "directory")
                | {"taken": f"taken - n * {SECONDS_APART}", "file_hash": "file_hash + n"})
    repeat_rows(db, "pictures", times, shifted("id", "file") | other)
    repeat_rows(db, "contents", times, shifted("id") | other | {"file_hash": "file_hash + n"})
    repeat_rows(db, "metadata", times, shifted("file"))
    repeat_rows(db, "file_keywords", times, shifted("file"))
    repeat_rows(db, "thumbnails", times, shifted("picture"))
    repeat_rows(db, "features", times, shifted("picture"), "extractor = 'jseg'")
    db.execute("UPDATE state SET last_picture = ?", [times * span])
    link_files(db, times, span, target / "pictures")
    mix_signatures(db, times, span)
    db.commit()
    db.close()


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]).resolve())
