"""Assignments, hand-in codes, grading and gradebooks. docs/homework.md gives the formats."""
