"""The built-in frameworks. They use only the public API, and register as anyone's would."""
