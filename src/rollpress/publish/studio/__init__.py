"""`rollpress studio`: the preview, with forms and buttons in place of the terminal."""
