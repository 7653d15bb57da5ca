"""A gamebook: a manuscript of passages, which is shuffled, played and solved."""
