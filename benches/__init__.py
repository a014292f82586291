"""Benchmarks. `docs/performance.md` says what they measure, and how to run them."""
