#!/bin/bash
# Compiles stb's libraries and xxHash to unoptimized IR, on which LibraryValidation measures
# `assay diff`. Needs Debian's clang-22, libstb-dev and libxxhash-dev.
#
# usage: build-libraries.sh OUT
set -eu
out=$1
mkdir -p "$out"

# compile NAME HEADER CLANG-ARGUMENT...
compile() {
  echo "#include <$2>" |
    clang-22 -w -O2 -Xclang -disable-llvm-passes -S -emit-llvm -x c - -o "$out/$1.ll" "${@:3}"
}

for name in ds dxt image image_write perlin rect_pack sprintf truetype; do
  compile "stb_$name" "stb/stb_$name.h" -DSTBI_NO_SIMD "-DSTB_${name^^}_IMPLEMENTATION"
done
compile xxhash xxhash.h -DXXH_STATIC_LINKING_ONLY -DXXH_IMPLEMENTATION -DXXH_VECTOR=0
