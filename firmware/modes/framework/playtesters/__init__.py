"""Playtesters are made-up people who play by ear, with slow and clumsy hands.

They press bouncy buttons, and learn of the game only what the box says and shows. Their unruly
side, and the scoring of the box against them, are in benchmarks/playtesters/.
"""
