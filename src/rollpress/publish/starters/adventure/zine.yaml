title: Telling the Bees
subtitle: An adventure for one evening and three to five mourners
theme: parchment
cover_drawing: pages/art/emblem.svg
back_text: |
  *Nobody dies in Skepwick without the bees being told.<br>Nine days ago, the woman who tells them died.*

  Now the hill is humming, the pallbearers have been carried from their beds, and a child
  has gone in alone to break the news.

  Eight rooms, eight monsters, ten treasures, and all the rules that you need.
pages: 16
inside_front: screen
inside_back: index
appendix: false
index:
  - Hum
  - Queen: see Dowager
cards: {items: poker}
chapters:
  - contents: [skepwick, map, rooms, bestiary, treasure]
