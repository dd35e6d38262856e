"""What the stages need of the machine: its cores, its disk, and the fitted networks."""
