"""Scores against a labelled corpus."""
