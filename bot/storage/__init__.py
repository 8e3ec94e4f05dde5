"""The schema, its migrations and the queries. All SQL is here."""
