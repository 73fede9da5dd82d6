"""The checks that can fail a build. Each reads a `Page`, and runs no macro."""
