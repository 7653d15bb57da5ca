kind: pool
title: Easy pickings
intro: What the houses and shops give up without an argument.
table: salvage
where: {place: [house, shop], rarity: [common, scarce]}
