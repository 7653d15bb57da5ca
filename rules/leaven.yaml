kind: adventure
title: The Old Leaven
intro: Mother Crake left her leaven in a cellar in Capstan Street. It has been rising ever since, and she would like it back.
max_bonus: 2
handouts: 2
seed: 1

heroes:
  - name: Dorcas Finn
    pronouns: she
    weapon: boathook
    verb: jab
    stats: {brawn: 1, nerve: 0, wits: 3}
  - name: Little Hob
    pronouns: they
    weapon: coal shovel
    verb: lash out
    stats: {brawn: -1, nerve: 3, wits: 2}
  - name: Wilf Tansy
    pronouns: he
    weapon: salt rake
    verb: thrash
    stats: {brawn: 3, nerve: 1, wits: 0}

story:
  - "{name} follows the ebb out. {they} {has|have} four hours and an empty crock."
  - slot: Over the flats
    where: {terrain: flats}
  - slot: Into town
    where: {terrain: [flats, street], level: 2}
    times: 2
  - The bakehouse steps go down into a smell of warm bread.
  - slot: Below stairs
    where: {terrain: cellar, level: 2-3}
  - With three successes or more, the leaven comes quietly. With fewer, it follows {them} home in its own time.

coverage:
  rows: terrain
  columns: stat
  target: 1

encounters:
  - title: Soft going
    tags: {terrain: flats, level: 1}
    weight: 2
    text: The sand takes {them} by the knees, like an aunt.
    stat: brawn
    difficulty: 10
    success: "{they} {hauls|haul} {themself} out along {their} {weapon}."
    failure: It lets go in exchange for both boots.
    reward: Somebody else’s waders.
    bonus: 1
  - title: The moved markers
    tags: {terrain: flats, level: 1}
    text: Two lines of poles lead on. One was not there yesterday.
    stat: wits
    difficulty: 11
    success: "{name} picks the line with barnacles on it."
    failure: "{they} {walks|walk} an hour and {meets|meet} {their} own footprints."
    reward: Time in hand.
    bonus: 1
  - title: A voice in the fret
    tags: {terrain: flats, level: 1-2}
    text: Something in the mist is calling for {name}, and has the accent nearly right.
    stat: nerve
    difficulty: 12
    success: "{they} {says|say} there is nobody of that name here. It apologises."
    failure: "{they} {answers|answer}. Now it has the accent exactly."
    reward: The mist keeps its distance.
    bonus: 1
  - title: The crabs’ picket
    tags: {terrain: [flats, street], level: 2}
    text: 3d6 soldier crabs have closed the road, and want to see {their} buttons.
    stat: brawn
    difficulty: 13
    success: "{name} {verbs} with {their} {weapon} until the line breaks."
    failure: "{they} {goes|go} on with one hand holding up {their} trousers."
    reward: "From their baggage train: [[pickings]]"
  - title: The rate collector
    tags: {terrain: street, level: 2}
    text: A drowned clerk has {name} down for sixty years of street lighting.
    stat: wits
    difficulty: 13
    success: "{they} {asks|ask} to be shown a lit lamp, and {is|are} given a refund."
    failure: "{they} {signs|sign}. The next instalment is a lung."
    reward: A receipt, which the drowned respect.
    bonus: 2
  - title: Asked in to tea
    tags: {terrain: street, level: 2}
    text: A family waves from a parlour. There is a place laid, and it is {theirs}.
    stat: nerve
    difficulty: 12
    success: "{name} drinks the cup to the bottom and admires the eel."
    failure: "{they} {runs|run}, and the whole street hears of it."
    reward: "Pressed on {them} at the door: [[pickings]]"
    bonus: 1
  - title: The proving room
    tags: {terrain: cellar, level: 3}
    text: The leaven fills the room to the lintel, and leans on the door.
    stat: brawn
    difficulty: 15
    success: "{they} {verbs|verb} with {their} {weapon} and {knocks|knock} it back to the size of a cat."
    failure: "{name} is folded in, and left in a warm place."
  - title: The night shift
    tags: {terrain: cellar, level: 2}
    text: 1d4+1 journeymen are still kneading. None will leave before the master does.
    stat: wits
    difficulty: 14
    success: "{name} puts on the tall hat and sends them home."
    failure: "{they} {is|are} handed an apron."
    reward: Back wages of 4d6 shillings.
  - title: The cold oven
    tags: {terrain: cellar, level: 3}
    text: The only way on is through the oven, and something in it is breathing.
    stat: nerve
    difficulty: 14
    success: "{name} crawls through, breathing in step."
    failure: "{they} {sneezes|sneeze}. It says “bless you”, and shuts the door."
