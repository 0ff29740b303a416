"""Parse names, values, lengths of time, CSV and TOML as people write them."""
