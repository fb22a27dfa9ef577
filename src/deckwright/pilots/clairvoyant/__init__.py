"""The pilot that knows the order of the library."""
