"""Solitaire, after Mark Reid's 1981 game for the Atari 400 and 800."""
