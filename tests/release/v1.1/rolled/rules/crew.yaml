kind: group
title: A cutting crew
rows: 12
steps:
  - size = 3 + 2d4
  - old = count((size)d6 >= 5)
members:
  - name: ganger
    number: d6 <= 2
    each: {hit_points: 3d8}
  - name: old cutter
    plural: old cutters
    number: old
    each: {hit_points: 2d8}
  - name: barrower
    plural: barrowers
    number: size - old
    each: {hit_points: d8}
    one_of: {spade: 2, fork: 1}
