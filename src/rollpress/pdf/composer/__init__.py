"""The composer: the one place that decides where pages and columns break, in every edition."""
