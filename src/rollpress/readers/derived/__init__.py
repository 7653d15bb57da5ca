"""The files of groups, processes and maps."""
