"""What a person can do, each as one transaction."""
