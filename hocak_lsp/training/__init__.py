"""All that only a build runs: counting, finding stems, making errors and fitting. Start reading at `build`."""
