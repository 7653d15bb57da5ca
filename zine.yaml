title: Low Water
subtitle: A guide to Sallowmere and its drowned parishes
accent: "#2b7785"
cover_image: pages/art/cover.svg
back_image: pages/art/back.svg
back_text: |
  *The sea took seven parishes.<br>Twice a day, it gives them back.*

  There is lead on the roofs and silver in the vestries, and the owners, though drowned, are at
  home. Inside is all you need for six hours on the flats: rumours to follow, streets to loot, bells
  to dread, and games to play alone while the water is up.

  For any rules. Bring dice, a pencil and dry socks.
credits: |
  The text, tables and pictures were made as the sample zine of rollpress, which worked out every
  chance, track and page number in it. [You are a Muffin](muffin) borrows its mechanic from the solo
  game of that name.
licence: |
  Under the MIT License, as rollpress is. Print it, change it or sell it, and keep the notice in the
  LICENSE file with your copies.
chapters:
  - contents: [welcome, crossing, bells]
  - title: At the causeway’s end
    contents: [rumours, islanders, boats, foundlings, parishes, salvager]
  - title: Out with the ebb
    contents: [tide, beasts, omens, searching, underfoot, hexes, flotsam]
  - contents: [customs-house]
  - title: Past the last marker
    contents: [weather, wreckers, visitors, sands]
  - title: An errand for Mother Crake
    contents: [salvage, pickings, leaven]
  - title: Games for high water
    contents: [waiting, muffin, duel, ammo, diver, keeper, mindful, vestry]
  - title: A year over the oven
    contents: [lodger]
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
