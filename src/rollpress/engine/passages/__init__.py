"""Games whose steps lie in passages, each of which ends by going to another."""
