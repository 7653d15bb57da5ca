kind: process
title: The glass
intro: >-
  Sallowmere’s weather bears a grudge for two days and then forgets what it was about. Roll each
  dawn, before anyone has committed to a hat.
memory: {yesterday: 3, before: 3}
steps:
  - today = clamp((yesterday + before + coin) // 2 + d3 - 2, 1, 5)
roll: today
results:
  1: {name: Still, text: "Sound carries a mile, in both directions."}
  2: {name: Fair, text: "Washing goes out, above the tideline and below it."}
  3: {name: Mizzle, text: "Nothing dries, and powder spoils overnight."}
  4: {name: Squall, text: "Lamps blow out. The ferry costs double."}
  5: {name: Gale, text: "The ebb is an hour short, and the bells ring themselves."}
seed: 2
calendar:
  days: 28
  week: [Sun, Mon, Tue, Wed, Thu, Fri, Sat]
