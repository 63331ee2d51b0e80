"""Made-up guests, who play by ear with slow, sloppy and mischievous hands.

They press bouncy buttons, and learn of the game only what the box says and shows. They also know
what cardboard would have ruled, so tests and benchmarks can hold the box to it.
"""
