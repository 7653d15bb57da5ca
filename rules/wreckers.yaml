kind: group
title: A gang of wreckers
intro: >-
  They got here first, and they have been up all night with a lantern and a lame donkey. The bigger
  the gang, the likelier it is that somebody is in charge.
rows: 20
steps:
  - size = 6 + 3d6
  - seasoned = count((size)d6 == 6)
members:
  - name: captain
    number: d20 <= size - 8
    each: {hit_points: 4d8}
    one_of: [cutlass, pistol]
  - name: old hand
    plural: old hands
    number: seasoned
    each: {hit_points: 2d8}
    one_of: {gaff: 2, cutlass: 1}
  - name: wrecker
    plural: wreckers
    number: size - seasoned
    each: {hit_points: d8}
    one_of: {gaff: 2, cudgel: 3, sling: 1}
