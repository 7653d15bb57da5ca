kind: map
title: The Widow Sands
intro: >-
  One ebb’s worth of the great bank north of the causeway, surveyed at a run. Each hex takes an
  hour to cross. The Visitors came down in the year of the flood, from a good deal further off than
  the mainland, and have been waiting ever since for the tide to go out properly.
grid: hex
columns: 10
rows: 10
roll: count(2d10 == 1)
no_repeats: true
results:
  0: Bare sand
  1: {name: Landmark, text: "[[hexes]]"}
  2: {name: Visitors’ site, text: "[[visitors]]"}
