"""The appendix: the odds of the tables, of references and of the rolls that an author asks for."""
