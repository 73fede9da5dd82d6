"""What stops a build. Each check reads a `Page`, and knows nothing of how macros are run."""
