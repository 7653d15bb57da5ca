title: You are a Muffin
intro: >-
  You came out of Mother Crake’s oven at six, and everyone in the shop is waiting for the tide with
  nothing to do but look at you. The mechanic is borrowed from the solo game *You are a Muffin*.
params:
  hours_per_risk: 3
  eaten_when: highest(2d6) < risk
state: {hour: 6, staleness: 0}
turn:
  - risk = (hour - 6) // hours_per_risk + 1
  - if: eaten_when
    then: end eaten
  - staleness += 1d6
  - hour += 1
  - if: hour > 23
    then: end closed
variants:
  either: {eaten_when: lowest(2d6) < risk}
  ties: {eaten_when: highest(2d6) <= risk}
sheet:
  fields: [Name, Pastry]
  tracks:
    - {label: Staleness, of: staleness, cover: 90%, per_row: 10}
  journal: {label: Who came in each hour}
  reminder: >-
    The shop opens at 6 in the morning. **Risk** starts at 1, and rises by 1 after every
    {{ params.hours_per_risk }} hours. Each hour, write down who comes in, and roll 2d6. If both
    dice are below the risk, you are **eaten**: say whether they deserved you. Otherwise tick 1d6
    boxes of **staleness**, and the hour passes. If you are still on the tray at midnight, the shop
    is **closed**, and you belong to the gulls.
