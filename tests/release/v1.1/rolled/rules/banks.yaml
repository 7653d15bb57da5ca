kind: map
title: The banks
grid: square
columns: 5
rows: 4
seed: 3
no_repeats: true
roll: d6 + (row >= 3)
results:
  1-3: Heather
  4-5: {name: Pool, symbol: waves}
  6+: {name: Old cutting, symbol: cross, text: "2d6 turves, and [[finds]]"}
