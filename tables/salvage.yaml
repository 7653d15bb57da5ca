title: Salvage worth the walk
intro: For when the party has earned something better than flotsam.
entries:
  - text: 2d6 apostle spoons, all of them Judas.
    weight: 2
    tags: {place: [house, church], rarity: common}
  - text: A roll of roof lead, still keeping off the rain.
    weight: 2
    tags: {place: [church, shop], rarity: common}
  - text: A collection plate that comes back fuller from any room.
    tags: {place: church, rarity: rare}
  - text: A warming pan, warm.
    tags: {place: house, rarity: common}
  - text: Brass scales that weigh what a thing cost you.
    tags: {place: shop, rarity: rare}
  - text: A jar of humbugs, dry, with 3d6 left.
    weight: 2
    tags: {place: shop, rarity: common}
  - text: A christening mug with tomorrow’s date on it.
    tags: {place: house, rarity: rare}
  - text: A candle end that burns under water.
    tags: {place: church, rarity: scarce}
  - text: A door key that fits whichever house you last left.
    tags: {place: [house, shop], rarity: scarce}
