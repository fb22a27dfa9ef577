"""The parts of the guide that `mulligans` writes: hands, the signs in them, and rules made of signs."""
