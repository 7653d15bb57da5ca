kind: process
title: The water table
memory: {yesterday: 2, before: 2}
roll: clamp((yesterday + before) // 2 + d3 - 2 + (d6 == 6), 1, 3)
seed: 4
results:
  1: Low
  2: Middling
  3: {name: Brimming, text: No barrow can cross.}
calendar:
  days: 14
