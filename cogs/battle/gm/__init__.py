"""`/gm`, in parts by topic."""
