#!/usr/bin/env bash
# Puts Node 24 where the tests of type stripping look for it, and leaves the PATH as it is.
set -euo pipefail
cd "$(dirname "$0")/.."

folder=$PWD/.generated/node-24
if [ -x "$folder/bin/node" ]; then exit; fi
mkdir -p .generated

if command -v micromamba >/dev/null; then
  micromamba create --yes --quiet --prefix "$folder" --override-channels -c conda-forge nodejs=24
  exit
fi

version=v24.16.0
system=$(uname -s | tr '[:upper:]' '[:lower:]')
processor=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
name=node-$version-$system-$processor

curl --fail --silent --show-error --location "https://nodejs.org/dist/$version/$name.tar.gz" |
  tar -xz -C .generated
mv ".generated/$name" "$folder"
