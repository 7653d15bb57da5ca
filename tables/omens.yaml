title: The eel-wives’ cards
intro: Ask about the next ebb, and cut the deck. Spades are the sea, clubs the dead, hearts the living and diamonds what things cost.
bag: cards
entries:
  # Spades, from ace to king
  - The first wet stair
  - Two tides meeting
  - Fog with a door in it
  - A channel has moved
  - Slack water
  - The long way round
  - Wind in the wrong quarter
  - Sand that will not hold
  - The ninth wave
  - No horizon
  - A ferry with no ferryman
  - The moon, interfering
  - The sea remembers you
  # Clubs
  - One bell, once
  - A place is laid for you
  - Knocking from beneath
  - An old right of way
  - The wrong name on a stone
  - A lamp lit under water
  - The parish meets
  - Borrowed clothes
  - A wake without a body
  - Everyone comes home
  - The sexton’s boy
  - A widow who has not been told
  - The mayor, in his chain
  # Hearts
  - Warm bread
  - A rope held at both ends
  - Gossip gets there first
  - Dry socks
  - A quarrel over nothing
  - Someone waits up
  - A child who can swim
  - The spare key
  - A proposal, badly timed
  - All hands
  - A liar who means well
  - Mother Crake knows
  - The Reeve looks away
  # Diamonds
  - A penny in the mud
  - Halves, agreed too quickly
  - Salt goes up
  - More than you can carry
  - The pawn ticket
  - A gift with a hook in it
  - Lead, painted
  - Wages, at last
  - An heir turns up
  - The whole roof
  - A buyer from the mainland
  - Her price is a year
  - The bill
