"""The `sopa` command."""
