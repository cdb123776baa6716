# shellcheck shell=sh
# Source this to put the tools that scripts/setup.sh installed on PATH.
POINT_ATTENTION_TOOLS="${POINT_ATTENTION_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/point-attention}"
for tool in nodejs rust cargo wasm-pack binaryen geckodriver mdbook; do
  PATH="$POINT_ATTENTION_TOOLS/$tool/bin:$PATH"
done
# conda-forge's Quarto finds its helpers through variables that these files set.
for activation in "$POINT_ATTENTION_TOOLS"/quarto/etc/conda/activate.d/*.sh; do
  # shellcheck source=/dev/null
  [ ! -f "$activation" ] || CONDA_PREFIX="$POINT_ATTENTION_TOOLS/quarto" . "$activation"
done
PATH="$PATH:$POINT_ATTENTION_TOOLS/quarto/bin"
export POINT_ATTENTION_TOOLS PATH
