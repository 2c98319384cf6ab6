"""Generators, one module per topic. Each takes a random stream and returns a question.

A link stores only a seed, so what a generator draws, and in what order, must never change. Each
draws again until its question is clear: no stray tie, and no gap too small to see.
"""
