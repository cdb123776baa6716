# shellcheck shell=sh
# Source this to put the tools that scripts/setup.sh installed on PATH.
POINT_ATTENTION_TOOLS="${POINT_ATTENTION_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/point-attention}"
for tool in nodejs rust cargo wasm-pack binaryen; do
  PATH="$POINT_ATTENTION_TOOLS/$tool/bin:$PATH"
done
export POINT_ATTENTION_TOOLS PATH
