"""Rules -> distributions, sampled and exact -> the sizes of tracks."""
