"""Gin: gin rummy, on the Windows 3.1 PC."""
