title: Searching a house
intro: Wipe your feet. Somebody may be in.
entries:
  - text: Silt to the windowsills, and under it one thing. [[flotsam]]
    weight: 3
  - text: A dresser, laid for tea. On the plates, [[flotsam, 3 times, no repeats]].
    weight: 2
  - text: 3d6 shillings in a teapot, and an IOU from [[islanders]].
    weight: 2
  - text: Something has moved in upstairs. [[beasts]]
    weight: 2
  - The hall barometer, which still works. Believe it over what you rolled before. [[tide, -1]]
  - An oar over the mantel, painted with a name from [[boats]]. It wants taking home.
  - They knocked through to next door. Roll on [[this, twice]].
