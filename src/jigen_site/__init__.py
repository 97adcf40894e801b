"""Reads, runs, checks and publishes the lessons."""
