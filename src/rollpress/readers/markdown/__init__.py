"""Markdown to the tree: CommonMark's parser, with the rules of each dialect."""
