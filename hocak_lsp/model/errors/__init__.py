"""P(typed | meant): the error model. Start reading at `channel`."""
