"""From a count of entries and a bag of dice to a fair index."""
