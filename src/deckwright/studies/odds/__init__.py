"""What is the chance of drawing this?"""
