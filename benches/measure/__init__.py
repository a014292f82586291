"""The figures of `docs/performance.md`. Each section gives one Markdown table."""
