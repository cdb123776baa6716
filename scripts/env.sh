# shellcheck shell=sh
# Source this, from bash, zsh or sh, to put the tools that scripts/setup.sh installed on PATH.
POINT_ATTENTION_TOOLS="${POINT_ATTENTION_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/point-attention}"
for pa_tool in nodejs rust cargo wasm-pack geckodriver mdbook actionlint; do
  PATH="$POINT_ATTENTION_TOOLS/$pa_tool/bin:$PATH"
done
# conda-forge's Rust finds its linker, and Quarto its helpers, through what these files set.
for pa_tool in rust quarto; do
  pa_prefix="$POINT_ATTENTION_TOOLS/$pa_tool"
  # In zsh, a pattern that matches nothing is an error.
  [ -d "$pa_prefix/etc/conda/activate.d" ] || continue
  for pa_file in "$pa_prefix"/etc/conda/activate.d/*.sh; do
    # shellcheck source=/dev/null
    CONDA_PREFIX="$pa_prefix" . "$pa_file"
  done
done
unset pa_tool pa_prefix pa_file
PATH="$PATH:$POINT_ATTENTION_TOOLS/quarto/bin"
export POINT_ATTENTION_TOOLS PATH
