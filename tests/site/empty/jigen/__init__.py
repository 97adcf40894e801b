"""Stands in for the library, in builds whose lessons do not use it."""
