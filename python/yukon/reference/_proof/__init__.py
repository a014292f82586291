"""Checking a proof of loss by the rules alone. docs/internals/proofs.md defines the terms."""
