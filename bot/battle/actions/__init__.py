"""What a person can do in a battle, each as one transaction."""
