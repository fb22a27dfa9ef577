"""Keep this hand, or mulligan?"""
