"""A page together with its output: decoding, pairing, paging and alignment. Internal."""
