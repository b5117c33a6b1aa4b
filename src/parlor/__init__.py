"""The command line, the launcher, the script driver, the arena and the doctor."""
