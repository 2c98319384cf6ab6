"""What drives the app, for tests and benchmarks."""
