"""`spikar check --connect`: trying the real Discord, which only a host can reach."""
