"""Gypsy Cards: the Spanish game of Briscas, on the Amiga."""
