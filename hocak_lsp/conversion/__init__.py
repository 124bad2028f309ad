"""Text in another spelling, put into the modern one. Start reading at `converter`."""
