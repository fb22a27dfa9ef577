"""What does this deck hold?"""
