"""Win42: the Texas domino game 42, on a Windows 3.1 PC."""
