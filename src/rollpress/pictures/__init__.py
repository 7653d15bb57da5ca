"""An author's pictures: found, checked, and cut down to what a reader is shown."""
