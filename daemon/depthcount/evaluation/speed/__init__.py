"""Times us beside the peers. docs/speed.md gives the method."""
