"""Buttons with no cable. Only udp.py does any I/O, and wireless_button/ is the other end."""
