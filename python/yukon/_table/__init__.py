"""The front ends. `Table` holds a sitting; `lines` and `screen` are two views of it."""
