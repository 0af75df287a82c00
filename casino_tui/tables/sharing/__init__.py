"""What changes when several connections share a table: the house keeps it moving."""
