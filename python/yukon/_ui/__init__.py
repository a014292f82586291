"""The front ends. `table` holds a sitting, which `lines` and `screen` show; `assist` has none."""
