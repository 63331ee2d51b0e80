"""Playtesters at their worst, who also know what cardboard would have ruled."""
