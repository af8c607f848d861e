#!/bin/bash
# Measures the built-in targets again on a corpus from build-corpus.sh, replaces their files, and
# prints the accuracy of each on the libraries that it was not fitted to.
#
# usage: calibrate.sh CORPUS [TARGET...]
set -eu
corpus=$(realpath "$1")
shift
cd "$(dirname "$(realpath "$0")")/../.."

[ $# -gt 0 ] || set -- x86-64-v3 aarch64 thumbv8m riscv64 armv8a
for target; do
  file=optimizer/src/main/resources/dev/assay/target/$target.target
  ./assay calibrate --extends "${target%-v3}-isa" --name "$target" --cache "$corpus/cache" \
    -o "$file" "$corpus/$target"/train/*.ll
  ./assay cost --audit prices --top 0 --target "$file" --cache "$corpus/cache" \
    "$corpus/$target"/held-out/*.ll
done
