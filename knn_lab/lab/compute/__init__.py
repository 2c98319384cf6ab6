"""The whole KNN workflow on one table, with no page attached.

`targets` and `roles` give the defaults, `problem` says what is predicted from what, `study` carries
out a `Plan` on it, and the rest look into the result. A ValueError's message is meant for the user.
"""
