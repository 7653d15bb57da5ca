kind: mechanic
title: Grab and run
intro: Throw a die for each hour that the tide has still to run, and read the highest.
over: {hours: 1-5}
steps:
  - pool = roll((hours)d6)
outcomes:
  Both hands: count(pool == 6) >= 2
  Got it: highest(pool) == 6
  Got wet: highest(pool) >= 4
  Gone: otherwise
