"""The web page and its HTTP API: the optional extra `web`."""
