"""The rules: pure state machines that take an action and emit events."""
