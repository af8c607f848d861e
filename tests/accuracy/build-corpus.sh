#!/bin/bash
# Compiles the C libraries that calibrate and test the cost model, once for each target, into
#   OUT/TARGET/train/*.ll and OUT/TARGET/held-out/*.ll
#
# usage: build-corpus.sh SOURCES OUT [TARGET...]
#
# Needs Debian's clang-22, libnewlib-dev (C headers that suit every target), libstb-dev,
# libxxhash-dev and libqoi-dev, and in SOURCES the result of
#   apt-get source brotli bzip2 cjson http-parser kissfft libcsv libgsm libogg libyaml lua5.4 lz4 \
#     speexdsp zlib zopfli
set -eu
sources=$(realpath "$1")
out=$(realpath -m "$2")
shift 2
here=$(dirname "$(realpath "$0")")

flags_of() {
  case $1 in
    x86-64-v3) echo --target=x86_64-unknown-linux-gnu -march=haswell ;;
    aarch64) echo --target=aarch64-unknown-linux-gnu -mcpu=neoverse-n1 ;;
    armv8a) echo --target=armv8a-unknown-linux-gnueabihf -mcpu=cortex-a57 ;;
    thumbv8m) echo --target=thumbv8m.main-none-eabihf -mcpu=cortex-m33 ;;
    riscv64) echo --target=riscv64-unknown-linux-gnu -mcpu=sifive-u74 ;;
  esac
}

# compile SET NAME CLANG-ARGUMENT...
compile() {
  local file=$out/$target/$1/$2.ll
  shift 2
  mkdir -p "$(dirname "$file")"
  # shellcheck disable=SC2046
  [ -f "$file" ] || clang-22 $(flags_of "$target") -O2 -w -DNDEBUG -S -emit-llvm -nostdlibinc \
    -isystem /usr/include/newlib -o "$file" "$@"
}

# files SET LIBRARY DIRECTORY 'FILE...' CLANG-ARGUMENT...
files() {
  for file in $4; do compile "$1" "$2-$file" "$3/$file.c" "${@:5}"; done
}

stb() {
  compile "$1" "stb_$2" -x c "/usr/include/stb/stb_$2.h" "-DSTB_${2^^}_IMPLEMENTATION" \
    -DSTBI_NO_SIMD -DSTBI_NO_THREAD_LOCALS -include alloca.h -include string.h
}

# The headers that the packages' own builds would generate.
mkdir -p "$out/include/ogg"
for bits in 16 32 64; do
  echo "#include <stdint.h>"
  for prefix in ogg spx; do
    echo "typedef int${bits}_t ${prefix}_int${bits}_t; typedef uint${bits}_t ${prefix}_uint${bits}_t;"
  done
done | tee "$out/include/ogg/config_types.h" >"$out/include/speexdsp_config_types.h"
echo '#define DEB_HOST_MULTIARCH ""' >"$out/include/lua5.4-deb-multiarch.h"

[ $# -gt 0 ] || set -- x86-64-v3 aarch64 thumbv8m riscv64 armv8a
for target; do
  for library in image image_write truetype dxt ds perlin hexwave sprintf vorbis image_resize; do
    stb train $library
  done
  compile train xxhash -x c /usr/include/xxhash.h -DXXH_STATIC_LINKING_ONLY -DXXH_IMPLEMENTATION \
    -DXXH_VECTOR=0
  compile train kernels "$here/kernels.c"
  files train lua "$sources"/lua5.4-*/src "lapi lcode lgc lstrlib ltable lobject lmathlib ldo" \
    -I"$out/include"
  files train zlib "$sources"/zlib-*/ "adler32 deflate inftrees inffast trees"
  files train gsm "$sources"/libgsm-*/src "add long_term lpc preprocess rpe short_term" \
    -I"$(echo "$sources"/libgsm-*/inc)" -DNeedFunctionPrototypes=1 -DSASR
  compile train qoi -x c /usr/include/qoi.h -DQOI_IMPLEMENTATION
  files train bzip2 "$sources"/bzip2-*/ "blocksort bzlib huffman"
  files train cjson "$sources"/cjson-*/ "cJSON cJSON_Utils"
  files train kissfft "$sources"/kissfft-*/ "kiss_fft kiss_fftnd kiss_fftr"
  files train lz4 "$sources"/lz4-*/lib "lz4frame"
  files train yaml "$sources"/libyaml-*/src "api parser loader reader" \
    -I"$(echo "$sources"/libyaml-*/include)" -DYAML_VERSION_STRING='""' -DYAML_VERSION_MAJOR=0 \
    -DYAML_VERSION_MINOR=0 -DYAML_VERSION_PATCH=0

  for library in c_lexer rect_pack; do stb held-out $library; done
  files held-out brotli "$sources"/brotli-*/c/enc "bit_cost cluster entropy_encode literal_cost" \
    -I"$(echo "$sources"/brotli-*/c/include)"
  files held-out csv "$sources"/libcsv-*/ libcsv
  files held-out http "$sources"/http-parser-*/ http_parser
  files held-out ogg "$sources"/libogg-*/src "bitwise framing" -I"$out/include" \
    -I"$(echo "$sources"/libogg-*/include)"
  files held-out speex "$sources"/speexdsp-*/libspeexdsp "filterbank jitter mdf preprocess resample" \
    -I"$out/include" -I"$(echo "$sources"/speexdsp-*/include)" -DFLOATING_POINT -DEXPORT=
  files held-out zopfli "$sources"/zopfli-*/src/zopfli \
    "blocksplitter cache deflate hash katajainen lz77 squeeze tree"
done
