"""Buttons with no cable. Only udp.py does any I/O, and firmware/wireless_button/ is the other end."""
