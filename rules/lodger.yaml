kind: storylets
title: The Lodger
intro: >-
  You have taken the room over Mother Crake’s oven for a year. Earn your keep, make some friends,
  and try to stay dry: the sea is always looking for tenants.
turns: 16
offer: 2
seasons: {spring: 4, summer: 4, autumn: 4, winter: 4}
params:
  rent: 2
state: {pence: 4, favour: 0, damp: 0, punt: 0}
frequencies: {common: 7, late: 6, rare: 1}
each_turn:
  - if: damp >= 10
    then: end drowned
at_end:
  - if: favour >= 8
    then: end islander
  - if: pence >= 15
    then: end solvent
  - end another year
endings:
  drowned: One morning you wake in a room just like yours, in Capstan Street. The rent is lower.
  islander: Somebody calls you “our lodger”. In sixty years they may ask your name.
  solvent: You pay the carrier and cross the causeway. Inland, every puddle turns to watch you pass.
  another year: Mother Crake has already aired the bed.
  sailed: There is a photograph of you in the inn, very faded. You look well.
storylets:
  - title: Lead on the roofs
    text: Dorcas Finn wants someone light, and not much missed, to go up on St Orrin’s.
    choices:
      - text: Climb.
        effects:
          if: 2d6 >= 7
          then: pence += 4
          else: damp += 2
      - text: Hold the ladder.
        effects: pence += 1
  - title: Rent day
    text: Mother Crake says nothing about it, loudly, from the foot of the stairs.
    choices:
      - text: Pay.
        requires: pence >= rent
        effects: [pence -= rent, favour += 1]
      - text: Sleep in the refuge box until she forgets.
        effects: damp += 1
  - title: The bread queue
    text: You are handed one of the [[rumours]], still warm, and expected to do something with it.
    choices:
      - text: Pass it on, improved.
        effects: favour += 1
      - text: Sell it to the exciseman.
        requires: favour >= 1
        effects: [pence += 3, favour -= 1]
  - title: A knock at low water
    text: A drowned woman is on the step with a cup. She would like to borrow some dry.
    choices:
      - text: Lend it.
        effects: [favour += 2, damp += 1]
      - text: Pretend to be out.
  - title: Raking the pans
    requires: not winter
    text: Wilf Tansy is a hand short. He does not say where the hand went.
    effects: pence += d4
  - title: The eels are running
    frequency: 9
    target: common
    requires: summer or autumn or punt
    text: The eel-wives need every bucket on the island, and somebody to do the apologising.
    choices:
      - text: Wade in.
        effects: [pence += 2, damp += 1]
      - text: Lend them your punt.
        requires: punt
        effects: favour += 2
  - title: Widow Garrity’s window
    requires: not punt
    text: A punt, one careful owner. He is no longer attached to it, she says, and scrapes.
    choices:
      - text: Buy it.
        requires: pence >= 4
        effects: [pence -= 4, punt = 1]
      - text: Pawn your oilskin instead.
        effects: [pence += 2, damp += 1]
  - title: A seat by the oven
    requires: damp >= 1
    text: You have begun to leave footprints indoors. The regulars shuffle up, for a consideration.
    choices:
      - text: Buy them all buns.
        requires: pence >= 1
        effects: [pence -= 1, damp -= 1]
      - text: Stay where you are, and drip.
        effects: damp += 1
  - title: Caught by the flood
    text: You stopped to read a gravestone, and it was a long one.
    choices:
      - text: Swim.
        effects: damp += d3
      - text: Shout for the ferry.
        requires: favour <= 3
        effects: favour += 1
      - text: Pole home, with salvage.
        requires: punt
        effects: pence += 2
  - title: A night in the tower
    requires: turn >= 3
    text: The ringers lend you a pencil. Towards dawn you hear one of [[bells]].
    choices:
      - text: Write down what it says.
        effects: favour += 1
      - text: Answer it.
        effects: [pence += d6, damp += 2]
  - title: The sea wall goes
    frequency: late
    once: true
    requires: winter
    text: It has been meaning to for years. The whole island turns out with its mattresses.
    effects: [favour += 2, damp += 1]
  - title: Carols from below
    frequency: late
    once: true
    requires: winter and damp >= 1
    text: They have come a long way up the street, and they have left a gap for your part.
    choices:
      - text: Sing.
        effects: damp += 3
      - text: Pay them to try next door.
        requires: pence >= 2
        effects: pence -= 2
  - title: The ark subscription
    frequency: late
    once: true
    requires: turn >= 11 and pence >= 5
    text: Tobias Nunn has one berth left, as he had last week.
    effects: [pence -= 5, favour += 3]
  - title: Asked to carry a coffin
    frequency: late
    once: true
    requires: turn >= 11 and favour >= 4
    text: It is an honour. The deceased walks behind, finding fault.
    effects: favour += 2
  - title: The dry parlour
    frequency: rare
    once: true
    requires: damp >= 2
    text: Three fathoms down, a fire is lit and your slippers are warming. You stay one hour only.
    effects: damp = 0
  - title: A coat on the rocks
    frequency: rare
    once: true
    requires: spring or summer
    text: Sealskin, hardly worn. Somebody behind the next rock is trying not to shiver.
    choices:
      - text: Hand it back.
        effects: favour += 3
      - text: Sell it to the doctor.
        effects: [pence += 6, damp += 2]
  - title: The Grandmother turns over
    frequency: rare
    once: true
    requires: autumn or winter
    text: Under the eldest of eels lies all the small change that the bay has ever lost.
    effects: pence += 2d6
  - title: A ticket for the Prompt Return
    frequency: rare
    once: true
    requires: pence >= 7
    text: She sails tonight, sixty years ago, and has a cabin free.
    choices:
      - text: Go aboard.
        effects: end sailed
      - text: Wave.
        effects: favour += 1
