"""What a snippet may ask of the figure. index.ts supplies it, under the same names."""

from typing import Literal, TypeAlias

_Rows: TypeAlias = list[list[float]]

# Settings.
model: Literal["none", "alone", "mean", "max", "attention", "induced"]
score: Literal["dot", "distance"]
weighting: Literal["softmax", "softplus", "signed"]
extra: Literal["none", "position", "causal", "nearest"]
forget: Literal["nothing", "values", "extra"]
summary: Literal["attention", "max", "mean", "constant"]
temperature: float
turn: float
probe: list[float] | None
arrow: list[float] | None

# Points count from 0.
query: int
other: int
listed: list[int]
order: str
has_words: bool
words: list[int]
positions: list[int]
classes: list[str]

# For a model's predictions, in list order. Otherwise only under a fixed rule, in the original
# order. The worked example has features but no points.
points: _Rows | None

# Under a fixed rule, in the original order.
features: _Rows | None
wq: _Rows
wk: _Rows
wv: _Rows
heads: list[tuple[_Rows, _Rows]]

# With own arrays or a model, in the original order.
q: _Rows | None
k: _Rows | None
v: _Rows | None
weights: _Rows | None
mask: _Rows | None
bias: _Rows | None
scale: float

has_q: bool
has_values: bool
is_shuffled: bool
is_cross: bool
has_scale: bool
may_be_empty: bool
keeps_sums: bool
uses_positions: bool
uses_softmax: bool
query_count: int
key_count: int
compares_all_rows: bool

prints_row: bool
prints_column: bool
prints_output: bool
prints_steps: bool
tabulated: list[list[int]]
prints_compare: bool
prints_outputs: bool
prints_pair: bool
prints_marked: bool
prints_gaps: bool
prints_heads: bool
