"""Thin commands: parse the call, ask the packages below, print the answer."""
