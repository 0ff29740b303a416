"""What every cog needs: the context, routing, autocomplete and translation."""
