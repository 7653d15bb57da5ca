title: Rumours at the bakery
intro: Anyone who buys a loaf and is slow to count the change hears one of these. Decide whether it is true only when somebody stakes their life on it.
entries:
  - The Tide Reeve has not calculated a tide in years. She finds the tables on her doorstep, **wet**, and copies them out fair.
  - Somebody is casting an eighth bell. That is where all the spoons have gone.
  - The drowned have held an election, and the winner is coming up on Thursday to discuss the boundary.
  - Mother Crake bakes forty more loaves than she sells. Watch which door the barrow leaves by.
  - The *Prompt Return* came home last night, sixty years out. Her crew want their wages, with interest.
  - There is a girl asleep under the crust of Pan Nine, and the rakers say she has turned over.
  - The eel-wives are all married to the same eel. It is a legal arrangement, to do with land.
  - Nether Sallow never sank. It was **sold**, and the buyer has only collected the first instalment.
  - If you hear your name on the flats, answer *“Not at this address.”* It worked twice for my uncle.
  - A mainland company means to drain the bay. Its surveyor has been sent back to them in three separate tides.
  - One link of the great chain is worn as thin as a wedding ring. Have you noticed that the sun sets further left than it did?
  - The ferryman cannot step ashore until someone takes the pole from him. Do not offer to hold *anything*.
  - Those seals outside the surgery are the doctor’s in-laws, and they know where he hid the skin.
  - A salvager found a dry parlour in Capstan Street, with the fire lit and her own mother laying the table. Her mother lives in Leeds.
  - The ringers are not deaf at all. They pretend, so that the bells will talk freely in front of them.
  - Places on the ark have been sold three times over, and the treasurer has been seen buying a small, fast boat.
  - Whoever sleeps a whole flood in St Orrin’s crypt wakes unable to drown. Or to get **warm**.
  - The lighthouse keeper says that whatever he keeps the lamp on has started to keep a lamp on *him*.
  - Last year’s cider makes you remember other people’s childhoods. One of them saw a murder.
  - There is a second town under the drowned one, and *they* think the first lot have it easy.
  - A letter posted in the sunken pillar box arrives the day before you wrote it. The postage is ruinous.
  - Every child born since Lady Day has had the same small scar, just where a hook would go.
  - At the equinox the sea will go out and **stay out** for three days. The old folk are not pleased. They are asking what it needs such a run-up for.
