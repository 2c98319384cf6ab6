"""Graded work: the student's pages, the instructor's, and files for a course's platform."""
