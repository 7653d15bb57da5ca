title: Low Water
subtitle: A guide to Sallowmere and its drowned parishes
chapters:
  - contents: [welcome, crossing]
  - title: At the causeway’s end
    contents: [rumours, islanders, boats]
  - title: Out with the ebb
    contents: [tide, omens, bells, beasts, searching, hexes, flotsam]
  - title: Games for high water
    contents: [waiting, muffin, duel, ammo, mindful, vestry]
odds:
  - title: Wading a channel
    roll: 2d6
    bands: {swept off: 6 or less, soaked: 7-9, across: 10+}
    modifiers: -1 to 3
  - title: An islander’s strength
    roll: 4d6kh3
  - title: The ferryman’s die
    roll: 1 + coin + 2*coin + coin + coin
    claims: d6
