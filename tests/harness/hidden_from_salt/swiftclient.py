"""Where Salt finds this client, it spends a quarter of each start on importing it."""

raise ImportError("hidden from Salt by the tests")
