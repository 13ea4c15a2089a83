"""What the commands show in a terminal. Users' text passes through `one_line`."""
