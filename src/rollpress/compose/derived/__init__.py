"""Groups, processes and maps, as they are printed."""
