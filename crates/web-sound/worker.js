// Runs the synthesiser off the main thread.
