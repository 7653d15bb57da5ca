"""What was printed: the record in zine.lock and printings/, and how a build keeps to it."""
