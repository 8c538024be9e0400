"""The command line: flags in, results out. A command imports its subject only when it is run."""
