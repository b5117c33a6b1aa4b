"""The four games. Each reaches the world only through its machine."""
