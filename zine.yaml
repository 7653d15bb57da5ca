title: Low Water
subtitle: A guide to Sallowmere and its drowned parishes
chapters:
  - contents: [welcome, crossing]
  - title: At the causeway’s end
    contents: [rumours, islanders, boats, tolls]
  - title: Out with the ebb
    contents: [tide, bells, beasts, hexes]
  - title: What the sea gives back
    contents: [flotsam]
