"""The views in line mode, for scripts and screen readers."""
