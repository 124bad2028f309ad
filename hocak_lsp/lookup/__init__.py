"""What words mean, and their forms. `Pack.meaning` is the short answer for a word alone."""
