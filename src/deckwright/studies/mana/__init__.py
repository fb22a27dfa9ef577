"""Do the lands cast the spells?"""
