"""Following a project's set-up code forward, as Python would run it, without running it.

Every value is right or unknown. What is not modelled forgets: its result is unknown, and so is
each mutable object that it could reach.
"""
