"""What a screen may ask of the host, and what it is told. None of it is public interface."""
