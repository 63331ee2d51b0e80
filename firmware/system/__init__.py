"""What a running box asks of its machine: the watchdog, switching off and the radio."""
