"""What has happened in a battle, in words."""
