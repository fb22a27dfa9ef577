"""How fast is this deck?"""
