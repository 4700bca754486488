#!/usr/bin/env bash
# Writes the files of this folder with Akin 1.0 (commit 27291e8), which must have both its models:
#   tests/data/format1/make.sh AKIN_CLI
# It needs ImageMagick and zstd, and makes and removes /photos.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
cli=$(readlink -f "$1")
mkdir /photos
trap 'rm -rf /photos' EXIT
cd /photos
akin() { "$cli" --collection /photos/collection.akin "$@"; }

mkdir -p album/{red,blue,green,private}
for colour in red blue green; do
  for seed in 1 2 3 4 5; do
    convert -seed $seed -size 96x64 "plasma:$colour-white" album/$colour/$seed.jpg
    echo "album/$colour/$seed.jpg,$colour" >>labels.csv
  done
done
convert -seed 6 -size 96x64 plasma:black album/private/1.jpg
convert -seed 7 -size 96x64 plasma:orange outside.jpg
echo "not a picture" >album/broken.jpg

akin index album
akin folders exclude album/private
akin recommend --labels labels.csv --use
akin search album/red/1.jpg --relevant album/red/2.jpg --fold --from 2000-01-01 --save Reds
akin search --saved Reds --relevant album/red/5.jpg --irrelevant album/blue/1.jpg --save Reds
akin search outside.jpg --region 0,0,48,64 --weight lbp=2 --save Outside
akin search --text "green" --save Words
rm album/red/5.jpg
akin index

rm -f "$here/backup.json"
akin backup export "$here/backup.json"
akin list --json >"$here/list.json"
akin search album/green/1.jpg --top 4 --json >"$here/search.json"
zstd -19 --force collection.akin -o "$here/collection.akin.zst"
chmod 644 "$here"/*.json "$here"/*.zst
