"""The Discord front end: read the input, make one call, show the result."""
