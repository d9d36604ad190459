"""Short programs that use Pirámides from Python."""
