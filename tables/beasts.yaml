title: Beasts of the ebb
intro: Roll when the party lingers, makes a noise or opens something that was shut. Most of these want a thing more than they want a fight.
entries:
  - text: 2d6 marsh hounds, the pets of the drowned, who want to take you home to meet them.
    weight: 3
  - text: 3d6 black-backed gulls. They go for the map first and the eyes second.
    weight: 3
  - text: 2d4 parishioners in their Sunday weed, streaming water, hurt that you don’t remember them.
    weight: 2
  - text: 1d6 seals with human teeth, looking closely at everybody’s coat.
    weight: 2
  - text: A conger 2d6 yards long, threaded through the only dry way on.
    weight: 2
  - text: 4d10 soldier crabs in column, requisitioning buckles and buttons.
    weight: 2
  - text: A lantern man, who leads the lost astray and is baffled by anyone who admits to having no destination.
    weight: 1
  - text: A hermit crab wearing a sentry box. It has its eye on something roomier, such as your boat.
    weight: 1
  - text: 1d4 salt wights, rakers who fell in the pans. They can smell a full flask; fresh water melts them.
    weight: 1
  - text: The grey mare, saddled and kneeling. Her back has room for everyone, and nobody can get off.
    weight: 1
  - text: A stranded wave, pacing its pool. Carry it to the sea and it will spare you once.
    weight: 1
  - text: The Grandmother, eldest of eels, whom you took for the sea wall. She answers one question for each secret she is fed.
    weight: 1
