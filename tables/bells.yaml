title: The seven drowned bells
intro: Each parish took its bell down with it, and nobody pulls the ropes. Roll when one sounds across the flats; what it brings lasts until the next is heard.
columns: [Bell, When it rings]
entries:
  - [Great Maud, "The drowned stop whatever they are doing and walk to church. Their houses are left unlocked."]
  - [Little Patience, "The water stands still, even in mid-wave, for as long as nobody speaks."]
  - [The Bailiff, "Everything taken from the parishes doubles in weight, and leans towards home."]
  - [Gossip, "Each whisper is heard a mile off, by the person it most concerns."]
  - [Lazy Edmund, "It is an hour later than anyone thought. Candles are shorter, and stomachs know it."]
  - [The Widow, "One of the party is missing from every reflection. The sea has picked them, but will consider offers."]
  - [Sweet Tomorrow, "The streets are dry, sunlit and crowded, as on the last morning. You may try to warn them."]
