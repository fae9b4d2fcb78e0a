"""Tables at which many people play. Each is built over an ordinary match."""
