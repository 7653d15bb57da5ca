"""Groups, processes and maps: from their rules to their figures."""
