title: Reed Beds
subtitle: Thatch and bitterns
author: Wil Sedge
theme: reed
editions: [print]
print: {shop: mixam, spine: 0}
odds:
  - {title: Wading, roll: 2d6}
chapters:
  - title: The staithe
    contents: [staithe]
  - title: The beds
    contents: [birds, bundles, punts, prices, thatcher]
