"""Many playthroughs of a set of storylets, and what they show of its balance."""
