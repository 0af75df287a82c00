"""A real package, so that the `tests` package that crapssim installs cannot shadow it."""
