"""Following a game that is played elsewhere: the logic of `yukon assist`."""
