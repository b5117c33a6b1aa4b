"""The HAL."""
