"""Frameworks, the rules they generate, the learners that rank and weigh them, and the filter."""
