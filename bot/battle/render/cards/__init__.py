"""The parts of an order card. `render.card` and `render.adjust` put them together."""
