#!/bin/bash
# Compiles whole programs, on which the guesses of static counts are fitted and tested, into
#   OUT/train/NAME.{O2,sroa}.ll and OUT/held-out/NAME.{O2,sroa}.ll
#
# usage: build-programs.sh SOURCES OUT [HELD-OUT.c...]
#
# SOURCES is as for build-corpus.sh. "sroa" is clang's unoptimized output with its variables in registers.
set -eu
sources=$(realpath "$1")
out=$(realpath -m "$2")
shift 2
here=$(dirname "$(realpath "$0")")
real=$here/../src/test/resources/real-programs
mkdir -p "$out"/{train,held-out,include/speex}

# program SET NAME CLANG-ARGUMENT...
program() {
  local stem=$out/$1/$2 parts
  shift 2
  [ -f "$stem.O2.ll" ] && return
  parts=$(mktemp -d)
  (cd "$parts" && clang-22 -O2 -Xclang -disable-llvm-passes -w -DNDEBUG -c -emit-llvm -I"$out/include" "$@")
  llvm-link-22 "$parts"/*.bc | opt-22 -passes=sroa -S -o "$stem.sroa.ll"
  for part in "$parts"/*.bc; do opt-22 -O2 "$part" -o "$part.O2"; done
  llvm-link-22 "$parts"/*.O2 -S -o "$stem.O2.ll"
  rm -r "$parts"
}

# library SET NAME SUBDIRECTORY 'FILE...' CLANG-ARGUMENT...
library() {
  local root files=()
  root=$(echo "$sources/$2"*/)
  for file in $4; do files+=("$root$3/$file.c"); done
  echo "#define $2"$'\n'"#include \"$here/workloads.c\"" >"$out/include/$2-job.c"
  program "$1" "$2" "$out/include/$2-job.c" "${files[@]}" -I"$root$3" -I"$root"inc -I"$root"include "${@:5}"
}

echo '#define DEB_HOST_MULTIARCH ""' >"$out/include/lua5.4-deb-multiarch.h"
for bits in 16 32; do
  echo "#include <stdint.h>"
  echo "typedef int${bits}_t spx_int${bits}_t; typedef uint${bits}_t spx_uint${bits}_t;"
done >"$out/include/speexdsp_config_types.h"

library train lua src "lapi lauxlib lbaselib lcode lctype ldebug ldo ldump lfunc lgc llex lmem lobject lopcodes
  lparser lstate lstring lstrlib ltable ltablib ltm lundump lvm lzio" -DLUA_USE_JUMPTABLE=0
library train zlib . "adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil"
library train bzip2 . "blocksort bzlib compress crctable decompress huffman randtable"
library train zopfli src/zopfli "blocksplitter cache deflate gzip_container hash katajainen lz77 squeeze tree util
  zlib_container zopfli_lib" -fmax-type-align=1
library train libgsm src "add code decode gsm_create gsm_decode gsm_encode long_term lpc preprocess rpe short_term
  table" -DNeedFunctionPrototypes=1 -DSASR
library train libyaml src "api dumper emitter loader parser reader scanner writer" -DYAML_VERSION_STRING='""' \
  -DYAML_VERSION_{MAJOR,MINOR,PATCH}=0
library train cjson . "cJSON cJSON_Utils"
library held-out lz4 lib "lz4 lz4frame lz4hc xxhash"
library held-out kissfft . "kiss_fft kiss_fftr"
library held-out speexdsp libspeexdsp "fftwrap filterbank mdf preprocess resample smallft" -DFLOATING_POINT \
  -DUSE_SMALLFT -DEXPORT=
for name in atlas.c texture.c json.cpp; do program train "${name%.*}" "$real/$name"; done
for file in "$real"/{inventory.c,lexer.c,geometry.cpp,report.cpp} "$@"; do
  name=$(basename "$file")
  program held-out "${name%.*}" "$(realpath "$file")"
done
