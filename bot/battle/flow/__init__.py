"""What happens in a battle without anybody asking for it, after every action."""
