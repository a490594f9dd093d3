"""Judges a recorded conversation by the rules of a protocol."""
