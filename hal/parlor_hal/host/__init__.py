"""The hosts: the only code in the HAL that touches the outside world."""
