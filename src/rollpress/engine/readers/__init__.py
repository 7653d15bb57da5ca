"""The parts of a rules file that several kinds share: steps, names, aims and players."""
