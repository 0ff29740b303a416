"""Reading, replaying and writing fight records."""
