kind: sheet
title: Cutter
layout:
  - row:
      - {field: Name, width: 2, roll: "[[names]]"}
      - {field: Wage, roll: "{d6 * Back} pence"}
  - row:
      - {stat: Back, roll: 3d6}
      - {stat: Wind, roll: Back // 3 + 1}
  - {slots: Creel, count: 4, roll: [A spade, "[[finds, twice]]"]}
  - {track: Blisters, boxes: 6}
  - {checks: Woes, items: [Soaked, Midged, Lost]}
  - {notes: Debts}
pregens: 3
seed: 2
