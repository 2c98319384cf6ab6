"""The whole KNN workflow on one table, with no page attached.

`problem` says what is predicted from what, `study` carries out a `Plan` on it, and `cases`,
`export` and `notebook` look into the result. A ValueError's message is meant for the user.
"""
