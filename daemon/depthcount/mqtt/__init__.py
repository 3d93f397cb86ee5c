"""Topics, payloads and the connection to the broker. Only this package knows paho."""
