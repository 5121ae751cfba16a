"""Advice on the present position, from the expert and from the solver."""
